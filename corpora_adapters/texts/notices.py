"""What chat and meeting tools write among people's words."""

import re

_EXPORT_LINE = re.compile(
    r"[#*_\s]{0,9}(?:Transcribed by http|This (?:editable )?transcript was computer[ -]generated"
    r"|(?:Meeting|Transcription) ended after \d"
    r"|Detect(?:ed|ing) language|(?:whisper|ggml)_\w+:|(?:main|system_info): "  # Whisper's console
    r"|[^.?!:]{1,60}\s(?:(?:started|stopped) transcription|(?:joined|left) the meeting)$)"
)
_TRANSCRIPT = r"(?i:trans?[ck]ri|trascri|文字起こし|トランスクリプ|转录|轉錄|стенограмм|транскри|расшифров)"
_SPEAKS_OF_TRANSCRIPT = re.compile(_TRANSCRIPT)
_DURATION = re.compile(r"\d\d:\d\d:\d\d")
TRANSCRIPT_TITLE = re.compile(rf"(?:.{{0,200}}[-–]\s|\W{{0,9}}){_TRANSCRIPT}\w{{0,8}}\W{{0,4}}$")
"""The end of a title, or a heading, that says "Transcript" in some language."""

_CHAT_NOTICE = re.compile(
    r"""<[^\W\d][^<>]{2,200}>                                          # WhatsApp's media, in any language
      | [A-Z]{3}-\d{8}-WA\d+\.\w*\s\([^()]{3,40}\)                      # its attached files
      | .{1,200}\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip|jpe?g|png|mp[34])\s(?:\(\w+\s\w+\)|•.{1,40})
      | \w+:\ https://maps\.google\.com/\?q=\S+ | live\ location\ shared
      | null | Missed\ (?:voice|video)\ call
      | (?:This\ message\ was\ deleted | You\ deleted\ this\ message
        | Diese\ Nachricht\ wurde\ gelöscht | Du\ hast\ diese\ Nachricht\ gelöscht
        | Se\ eliminó\ este\ mensaje | Eliminaste\ este\ mensaje
        | Ce\ message\ a\ été\ supprimé | Vous\ avez\ supprimé\ ce\ message
        | Mensagem\ apagada | Questo\ messaggio\ è\ stato\ eliminato | Dit\ bericht\ is\ verwijderd)\.?
      | (?:image|video|audio|sticker|GIF|document|Contact\ card)\ omitted
      | (?:Replying\ to|Reacted\ to|Removed\ a\ .{1,9}\ reaction\ from)\ ["“].{0,200}  # Zoom
    """,
    re.VERBOSE,
)
ENCRYPTION = re.compile(r"(?i)end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta|WhatsApp")
"""In the notice with which WhatsApp opens a chat."""
_EDITED = re.compile(r"\s<[^\W\d_][^<>@=/]{2,40}\s[^<>@=/]{2,40}>$")
_NOTICE_MARK = "\u200e"  # WhatsApp on an iPhone puts a left-to-right mark before all that it adds


def is_export_line(line: str) -> bool:
    """Whether a line with no speaker is one that Otter, Teams, Meet or Whisper adds, in English."""
    return _EXPORT_LINE.match(line) is not None


def may_be_footer(line: str, stands_apart: bool) -> bool:
    """The same in other languages: a short line that is no sentence, and gives a duration or speaks of transcribing."""
    if len(line) > 100 or line[0].islower() or line[-1] in ".,?!。？！":
        return False
    return bool(ends_talk(line) or (stands_apart and _SPEAKS_OF_TRANSCRIPT.search(line)))


def ends_talk(footer: str) -> bool:
    """Whether it gives the meeting's length, after which Meet has only its disclaimer."""
    return _DURATION.search(footer) is not None


def marked_notice(raw_line: str) -> str:
    """The end of a message's first line that its direction marks show to be a notice."""
    before, mark, notice = raw_line.partition(f": {_NOTICE_MARK}")
    if mark and ": " not in before.partition("]")[2]:
        return "" if notice.startswith("@") else notice
    _, mark, notice = raw_line.rpartition(f" {_NOTICE_MARK}")
    return notice if mark and raw_line.startswith(_NOTICE_MARK) else ""


def typed_words(text: str) -> str:
    """A line of a chat message, without what stands for media, reactions, deletions and edits."""
    return "" if _CHAT_NOTICE.fullmatch(text) else _EDITED.sub("", text) if text.endswith(">") else text
