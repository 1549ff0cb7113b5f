"""Limits on a rule file, far above real use. docs/format.md states them."""

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_LINES = 1_000_000
MAX_LINE_CHARACTERS = 1_000_000
MAX_PHRASE_TOKENS = 64
MAX_DISTINCT_VALUES = 10_000  # each of: acts, roles, `words=` ranges, `with=` and `without=` lists
MAX_GROWING_SPELLINGS = 1_000  # alias spellings with `+`
MAX_ORDER_PLACES = 1_000_000  # acts on `order` lines, counted once for each speaker
MAX_WHOLE_NUMBER = 999_999_999
MAX_WEIGHT = 1_000_000
MAX_ERRORS = 1_000  # then reading stops: the file is probably not a rule file
