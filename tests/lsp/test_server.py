"""`cuegrammar lsp` in a process of its own, through a real client."""

import pytest
import pytest_asyncio
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from cuegrammar.editing.formatting import format_document
from cuegrammar.lsp.pieces import LEGEND
from cuegrammar.syntax.document import Document
from tests.lsp.editor import SERVER, Editor, initialise

pytestmark = pytest.mark.asyncio(loop_scope="module")

RULES = """\
cues 1
default inform  # U+2028 \u2028 ends no line
act 要求
  "😀 please" 0.750 3/4 speaker=Kim after=inform,要求
  off "never"
act "thank you"
  ^"thanks"$ 0.9 speaker!=agent
  test "Thanks 😀" after=要求
act inform
  "thanks" 0.5
"""
BROKEN = RULES + '  "😀" 0.5 colour=red\n'


@pytest_lsp.fixture(scope="module", config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    await initialise(lsp_client)
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client):
    editor = Editor(client)
    yield editor
    assert await editor.close() == []
    assert client.messages == []


async def test_errors_warnings_and_failing_tests_come_and_go(editor):
    found = await editor.write(BROKEN.replace("after=inform", "after=infrom"))
    assert {each.code: (editor.at(each.range), each.severity) for each in found} == {
        "bad-condition": ("colour=red", types.DiagnosticSeverity.Error),
        "test-failed": ('"Thanks 😀"', types.DiagnosticSeverity.Error),
        "unknown-act": ("after=infrom,要求", types.DiagnosticSeverity.Warning),
    }
    assert found[-1].message.endswith("hint: did you mean inform?")
    editor.send("half typed")
    assert await editor.write(RULES.replace('^"thanks"$ 0.9 speaker!=agent', '^"thanks" 0.9')) == []


async def test_a_broken_act_line_is_one_error(editor):
    found = await editor.write(RULES.replace('act "thank you"', "act thank you"))
    assert [editor.at(each.range) for each in found] == ["you"]
    assert await editor.hover("0.9") is None


async def test_a_file_past_the_limits_is_one_error(editor):
    assert [each.code for each in await editor.write("\n" * 1_000_001)] == ["limit"]


@pytest.mark.parametrize(
    "text",
    [RULES, RULES.replace("\n", "\r\n"), "\ufeff" + RULES.replace("cues 1", "cues  1"), RULES.rstrip(), RULES + "\n\n"],
    ids=["plain", "crlf", "byte-order mark", "no last newline", "blank lines"],
)
async def test_formatting_is_that_of_fmt(editor, text):
    editor.send(text)
    formatted = editor.applied(await editor.format())
    assert formatted == format_document(Document.parse(text)).text != text
    editor.send(formatted)
    assert not await editor.format()


async def test_a_file_with_errors_is_neither_formatted_nor_renamed(editor):
    editor.send(BROKEN)
    assert await editor.format() is None
    with pytest.raises(JsonRpcException, match="mend the error on line 11"):
        await editor.rename("act 要", "ask")


async def test_outline(editor):
    editor.send(BROKEN)
    symbols = await editor.outline()
    assert [(each.name, each.detail, each.range.end.line) for each in symbols] == [
        ("要求", "2 rules", 4),
        ('"thank you"', "1 rule, 1 test", 7),
        ("inform", "2 rules", 10),
    ]
    assert all(editor.at(each.selection_range) == each.name for each in symbols)


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ('"😀" after=', 'inform|要求|"thank you"'),
        ("any after!=inform,x", 'inform|要求|"thank you"'),
        ("order inform,", 'inform|要求|"thank you"'),
        ('"😀" 0.5 speaker=K', "Kim|agent"),
        ('"a" end=stop,', "question|exclamation|stop|open"),
        ('test "a # b" turn=', "first|new|same"),
        ('test "a" after=inform ', "speaker=|previous=|turn="),
        ('"a" 0.5 speaker=x after!=y with="b c" w', "echo=|turn=|words=|end=|without="),
        ("default x ", "speaker="),
        ("strategy c", "max-predictivity|cascade|vote"),
        ("off a", "any"),
        ("    t", "cues|strategy|smoothing|default|alias|ignore|order|meta|act|test|off|any"),
        ('"in a phrase after=', ""),
        ("any # after=", ""),
        ("meta k", ""),
    ],
)
async def test_completion(editor, typed, labels):
    editor.send(f"{BROKEN}#\n{typed}")
    assert "|".join(item.label for item in await editor.complete(f"#\n{typed}")) == labels


async def test_a_completion_replaces_only_the_item_under_way(editor):
    editor.send(RULES + '  "😀" after=inform,"thank y')
    *_, thank = await editor.complete(',"thank y')
    assert editor.applied([thank.text_edit]) == RULES + '  "😀" after=inform,"thank you"'


async def test_rename_reaches_every_use(editor):
    editor.send(RULES)
    assert editor.at((await editor.prepare_rename("inform,要")).range) == "要求"
    renamed = editor.applied(await editor.rename("inform,要", "ask 😀"))
    assert renamed == RULES.replace("要求", '"ask 😀"').replace("\nact", '\nmeta label:要求 "ask 😀"\nact', 1)
    assert (await editor.prepare_rename('act "tha')).placeholder == "thank you"
    assert await editor.prepare_rename("speaker=K") is None


@pytest.mark.parametrize(
    ("needle", "name", "reason"),
    [("act 要", " ", "cannot be empty"), ("act 要", " ", "cannot be empty"), ("0.7", "x", "only an act")],
)
async def test_a_rename_that_cannot_be_made_says_why(editor, needle, name, reason):
    editor.send(RULES)
    with pytest.raises(JsonRpcException, match=reason):
        await editor.rename(needle, name)


async def test_hover_is_plain_text(editor):
    editor.send(BROKEN)
    shown = (await editor.hover("plea")).contents
    assert shown.kind == types.MarkupKind.PlainText
    assert shown.value.startswith('Tags as 要求 an utterance that contains "😀 please", if:')
    assert (await editor.hover("test")).contents.value == 'Fails: it gets inform by line 10: "thanks" 0.500'


async def test_quick_fixes_change_one_line_despite_errors(editor):
    editor.send(BROKEN)
    assert {title: editor.applied(edits) for title, edits in (await editor.fixes("plea")).items()} == {
        "Switch this rule off": BROKEN.replace('"😀 please"', 'off "😀 please"'),
        "Pin this rule": BROKEN.replace(" 0.750 3/4", ""),
    }
    assert editor.applied((await editor.fixes("nev"))["Switch this rule on"]) == BROKEN.replace("off ", "")
    assert await editor.fixes("colour") == await editor.fixes("act 要") == {}


async def test_each_quick_fix_of_a_failing_test_makes_it_pass(editor):
    failing = RULES.replace('^"thanks"$ 0.9 speaker!=agent', '^"thanks" 0.4')
    editor.send(failing)
    mended = {title: editor.applied(edits) for title, edits in (await editor.fixes("test")).items()}
    assert list(mended) == ['Pin line 7: ^"thanks" 0.400', 'Switch off line 10: "thanks" 0.500']
    for text in mended.values():
        assert await editor.write(text) == []


async def test_highlighting(editor):
    def decoded(data):
        row = column = 0
        for down, right, length, kind, is_off in zip(*[iter(data)] * 5, strict=True):
            row, column = row + down, right if down else column + right
            text = editor.at(types.Range(types.Position(row, column), types.Position(row, column + length)))
            yield f"{LEGEND.token_types[kind]}{'-off' * is_off}:{text}"

    editor.send("\ufeff" + BROKEN)
    whole = list(decoded((await editor.highlight()).data))
    assert whole[:2] == ["keyword:cues", "number:1"]
    assert whole[4] == "comment:# U+2028 \u2028 ends no line"
    assert whole[-2:] == ['string:"😀"', "number:0.5"]
    part = await editor.highlight(types.Range(editor.after("plea"), editor.after("nev")))
    assert " ".join(decoded(part.data)) == (
        'string:"😀 please" number:0.750 number:3/4 property:speaker= parameter:Kim property:after= type:inform '
        'type:要求 keyword:off string-off:"never"'
    )


async def test_a_session_with_a_refusal_ends_quietly(capfd):
    client = await SERVER.start()
    await initialise(client)
    editor = Editor(client)
    editor.send(RULES)
    with pytest.raises(JsonRpcException):
        await editor.rename("cues", "x")
    await client.shutdown_session()
    await client.stop()
    assert capfd.readouterr().err == ""
