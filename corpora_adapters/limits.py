"""Sizes past which input is refused, so that a broken or hostile file cannot exhaust the machine."""

MEBIBYTE = 1 << 20

LINE_CHARACTERS = 64 * MEBIBYTE
CELL_CHARACTERS = 16 * MEBIBYTE
WHOLE_FILE_SIZE = 512 * MEBIBYTE  # for formats that cannot be streamed

ARCHIVE_BYTES = 4096 * MEBIBYTE
ARCHIVE_RATIO = 200
ARCHIVE_BYTES_AT_ANY_RATIO = 16 * MEBIBYTE
