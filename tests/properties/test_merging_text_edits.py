"""Two people edit one file as text, line by line, and a learner may have run too. No hand change is ever lost."""

from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from cuegrammar.comparing.merge import merge
from cuegrammar.syntax.document import Document
from tests.editing.markers import keeping

# Each line has a number of its own, {n}, in its words and its count. A side's mark is {m}.
FORMS = {
    "learned": '"w{n}" 0.500 {n}/{twice} +1.00',
    "scored": '"w{n}" 0.7 +1.00',
    "pinned": '"w{n}"',
    "off": 'off "w{n}" 0.500 {n}/{twice} +1.00',
    "test": 'test "w{n}"',
}
# What a person does to a line, as a passage and what replaces it.
HAND_EDITS = [
    ("+1.00", "+{m}.00"),
    ("0.500", "0.{m}1"),
    ("0.7", "0.{m}"),
    ('"w{n}"', '"w{n} v{m}"'),
    ('"w{n}"', '"v{m}x{n}"'),
    ('"w{n}"', '^"w{n}"'),
    ('"w{n}"', '"w{n}"$'),
    ("\n", " speaker=s{m}\n"),
    ("\n", " turn=new\n"),
    ('  "', '  off "'),
    ("off ", ""),
    (" 0.500 {n}/{twice} +1.00", ""),
]
EITHER_MAY_LEARN = st.tuples(st.booleans(), st.booleans())


class Edit(NamedTuple):
    text: str  # the lines that stand for the base's line
    by_hand: bool = False  # whether the line itself was changed or deleted by hand
    written: tuple[str, ...] = ()  # what a person typed


@st.composite
def edits(draw, form, number, mark, may_learn, wholly_new_phrases):
    def filled(text):
        return text.format(n=number, twice=2 * number, m=mark)

    line = filled(f"  {FORMS[form]}\n")
    options = [Edit(line)]
    for old, new in HAND_EDITS:
        changed = line.replace(filled(old), filled(new))
        if may_learn and form == "learned" and f"w{number}" not in changed and not wholly_new_phrases:
            continue
        if changed != line and not Document.recover(f"cues 1\ndefault a\nact a\n{changed}").errors:
            options.append(Edit(changed, True, (changed.strip(),)))
    comment, added = filled("# c{m}x{n}"), filled('"new{m}x{n}" 0.9 +1')
    others = [Edit(line), Edit(f"  {comment}\n{line}", written=(comment,))]
    others += [Edit(f"{line.rstrip()}  {comment}\n", written=(comment,)), Edit(f"{line}  {added}\n", written=(added,))]
    if form != "learned":
        others.append(Edit("", True))
    elif may_learn:
        others += [Edit(""), Edit(f'  "w{number}" 0.500 {100 * mark + number}/{200 * mark + 2 * number} +2.00\n')]
    return draw(st.sampled_from(options) | st.sampled_from(others))


@st.composite
def histories(draw, learners=EITHER_MAY_LEARN, wholly_new_phrases=True):
    """The base's text, and for each side its text and its edit to each line."""
    forms = draw(st.lists(st.sampled_from(["learned", *FORMS]), min_size=1, max_size=8))
    headings = [draw(st.sampled_from(["", "", "", "\n", f"\nact a{at}\n"])) for at in range(len(forms))]

    def text(fingerprint, lines):
        body = "".join(heading + line for heading, line in zip(headings, lines, strict=True))
        return f"cues 1\nstrategy vote\nmeta fingerprint {fingerprint}\ndefault a\n\nact a\n{body}"

    sides = []
    for mark, may_learn in zip((2, 3), draw(learners), strict=True):
        made = [draw(edits(form, number, mark, may_learn, wholly_new_phrases)) for number, form in enumerate(forms, 1)]
        sides.append((text(mark * may_learn, [edit.text for edit in made]), made))
    return text(0, [f"  {FORMS[form]}\n".format(n=n, twice=2 * n) for n, form in enumerate(forms, 1)]), *sides


def statements(text):
    return {statement.fields for statement in Document.parse(text).statements}


def fields(line):
    return Document.recover(line).statements[0].fields


@given(histories())
def test_each_hand_change_is_in_the_result_or_inside_markers(history):
    base, (ours, our_edits), (theirs, their_edits) = history
    merged = merge(base, ours, theirs)
    assert bool(merged.conflicts) == ("<<<<<<<" in merged.text)
    for side, made in (("ours", our_edits), ("theirs", their_edits)):
        kept = keeping(side, merged.text)
        for written in (each for edit in made for each in edit.written):
            assert written in merged.text if written.startswith("#") else fields(written) in statements(kept)


@given(histories(learners=st.sampled_from([(False, False), (False, True), (True, False)]), wholly_new_phrases=False))
def test_different_hand_changes_to_one_line_conflict(history):
    """What a learner could have done stays without a conflict: a new phrase, or a swap of one line on both sides."""
    base, (ours, our_edits), (theirs, their_edits) = history
    merged = merge(base, ours, theirs)
    for mine, other in zip(our_edits, their_edits, strict=True):
        if mine.by_hand and other.by_hand and mine.text != other.text:
            assert merged.conflicts
            for side, rival in (("ours", other), ("theirs", mine)):
                assert not rival.text or fields(rival.text) not in statements(keeping(side, merged.text))


@given(histories())
def test_keeping_one_side_of_every_conflict_gives_exactly_that_side(history):
    base, *sides = history
    disputed = [mine.by_hand and other.by_hand for mine, other in zip(sides[0][1], sides[1][1], strict=True)]
    lines = [line for line in base.splitlines(keepends=True) if line.startswith("  ")]
    ours = theirs = base
    for is_disputed, line, mine, other in zip(disputed, lines, sides[0][1], sides[1][1], strict=True):
        if is_disputed:
            ours, theirs = ours.replace(line, mine.text), theirs.replace(line, other.text)
    text = merge(base, ours, theirs).text
    assert (keeping("ours", text).split(), keeping("theirs", text).split()) == (ours.split(), theirs.split())
