"""Merging what reaches across a file: smoothing, aliases, renames, the learners' `meta` lines and the format."""

import pytest

import cuegrammar
from cuegrammar.comparing.merge import merge
from tests.editing.markers import keeping
from tests.editing.samples import edited, squeezed


def file(settings="", rules="", version=1):
    return f"cues {version}\ndefault other\n{settings}\nact a\n{rules}"


def clean(base, first, second):
    """The merged lines, which must be the same whichever side is ours."""
    outcomes = merge(base, first, second), merge(base, second, first)
    assert [outcome.conflicts for outcome in outcomes] == [(), ()]
    cuegrammar.loads(outcomes[0].text)
    assert sorted(squeezed(outcomes[0].text)) == sorted(squeezed(outcomes[1].text))
    return set(squeezed(outcomes[0].text))


def trained(size, price="1"):
    return f'meta corpus "{size:,} labelled utterances"\nmeta fingerprint "f{size}"\nmeta rule-price "{price}"\n'


def test_a_line_is_learned_under_the_new_smoothing_only_if_it_was():
    base = file(trained(10), '"kept" 0.750 3/4\n"recounted" 0.500 1/2\n"weighed" 0.500 1/2 +1\n"own" 0.500 1/2\n')
    refitted = file(
        f"smoothing 2\n{trained(20)}",
        '"kept" 0.500 3/4\n"recounted" 0.250 1/2\n"weighed" 0.250 1/2 +1\n"own" 0.250 1/2\n',
        version=2,
    )
    other = file(
        trained(15),
        '"kept" 0.750 3/4\n"new" 1.000 2/2\n"recounted" 0.667 4/6\n"weighed" 0.500 1/2 +5\n"own" 0.250 1/2\n',
    )
    assert clean(base, refitted, other) >= {
        "cues 2",
        "smoothing 2",
        '"kept" 0.500 3/4',
        '"new" 0.500 2/2',
        '"recounted" 0.500 4/6',
        '"weighed" 0.250 1/2 +5.00',
        '"own" 0.250',
    }


def test_of_two_updates_the_larger_gives_the_smoothing_and_the_learners_meta():
    base = file(trained(10), '"x" 0.750 3/4\n"y" 1.000 1/1\n')
    smaller = file(f"smoothing 1\n{trained(900, '2')}", '"x" 0.800 8/9\n"y" 0.500 1/1\n', version=2)
    larger = file(f"smoothing 4\n{trained(1000, '3')}", '"x" 0.375 3/4\n"y" 0.500 4/4\n', version=2)
    assert clean(base, smaller, larger) == set(squeezed(larger.replace("0.375 3/4", "0.615 8/9")))


@pytest.mark.parametrize("line", ["meta owner {}", "meta max-rules {}", "meta label:x {}", "meta corpus {}"])
def test_a_users_meta_is_a_hand_change_even_beside_an_update(line):
    base, first, second = (file(f"meta fingerprint {each}\n{line.format(each)}\n") for each in "123")
    assert merge(base, first, second).conflicts == (line.format(2),)


@pytest.mark.parametrize(
    "edit",
    [
        ("\nact a", 'ignore "um"\n\nact a'),
        ("\nact a", 'alias "uh-huh" "uh huh"\n\nact a'),
        ('"x"', '"x" echo=all'),
        ('"x"', '"x"\ntest not "y"'),
        ('"x"', '"x"\ntest "x" previous="y"'),
        ("", ""),
    ],
)
def test_either_side_may_raise_the_format(edit):
    base = file(rules='"x"\n"z"\n')
    raised = edited(base, ("cues 1", "cues 2"), edit)
    assert clean(base, raised, base + '"w"\n') == set(squeezed(raised + '"w"\n'))


def test_the_format_stays_raised_while_anything_needs_it():
    base = file('ignore "um"\n', '"x"\n', version=2)
    assert "cues 2" in clean(base, file(rules='"x"\n'), base + '"y" echo=all\n')


def test_each_side_of_a_conflict_has_its_own_format():
    ours, theirs = file(rules='"x" 0.5\n'), file(rules='"x" echo=all\n', version=2)
    text = merge(file(rules='"x"\n'), ours, theirs).text
    assert (keeping("ours", text), keeping("theirs", text)) == (ours, theirs)


def test_each_side_may_add_spellings():
    sides = (file(f'ignore "um" "{word}"\nalias "{word}s" "{word} es"\n', version=2) for word in ("er", "uh"))
    assert {'ignore "um" "er"', 'ignore "um" "uh"', 'alias "ers" "er es"'} < clean(file(), *sides)


def test_learned_lines_give_way_to_the_other_sides_spellings():
    base = file(trained(10), '"ok" 0.500 5/10\n"yeh" 0.500 2/4\n')
    respelled = file(f'{trained(10)}alias "yeah" "yeh"\nignore "um"\n', '"ok" 0.500 5/10\n"yeah" 0.500 2/4\n', 2)
    updated = file(trained(20), '"ok" 0.500 10/20\n"um ok" 1.000 2/2\n"um sure" 1.000 2/2\n"yeh" 0.1\n')
    rules = {line for line in clean(base, respelled, updated) if line.startswith('"')}
    assert rules == {'"ok" 0.500 10/20', '"yeh" 0.1'}


def test_a_new_learned_line_does_not_shadow_the_other_sides_rule():
    base = file(rules="act b\n")
    outcome = merge(base, file(rules='"sorry" 0.8\nact b\n'), base + '"sorry" 1.000 3/3\n^"sorry" 1.000 2/2\n')
    assert outcome.text == file(rules='"sorry" 0.8\nact b\n^"sorry" 1.000 2/2\n')
    assert outcome.notes == ('left out, as the other side wrote a rule for its phrase: b "sorry" 1.000 3/3',)


ACTS = file(rules='"x" 0.200 2/10\n"p"\n\nact b\n"x" 0.300 3/10\n"q"\n\nact c\n"r" after=a\n')
ADDITION = ('"p"\n', '"p"\n"new" after=b\n')


def renamed(*pairs):
    return edited(ACTS, *(lambda rules, pair=pair: rules.rename_act(*pair) for pair in pairs))


@pytest.mark.parametrize(
    "pairs", [[("a", "b")], [("a", "d"), ("d", "e")], [("b", "d"), ("a", "b")], [("a", "t"), ("b", "a"), ("t", "b")]]
)
def test_an_addition_follows_joins_and_chains_of_renames(pairs):
    expected = edited(ACTS, ADDITION, *(lambda rules, pair=pair: rules.rename_act(*pair) for pair in pairs))
    sides = renamed(*pairs), edited(ACTS, ADDITION)
    for ours, theirs in (sides, sides[::-1]):
        assert merge(ACTS, ours, theirs).text == expected


def test_both_sides_renames_are_remembered():
    lines = clean(ACTS, renamed(("a", "b")), renamed(("b", "d")))
    assert {'meta label:a "d"', 'meta label:b "d"', '"r" after=d', '"x" 0.500 5/10'} < lines
    assert not {"act a", "act b"} & lines


@pytest.mark.parametrize("other", [renamed(("a", "d")), edited(ACTS, ('"p"\n', '"p"\n"q" 0.1\n'))])
def test_a_join_conflicts_with_another_name_and_with_a_rival_rule(other):
    joined = renamed(("a", "b"))
    for sides in ((joined, other), (other, joined)):
        assert merge(ACTS, *sides).conflicts


def test_two_learners_may_each_swap_a_line_for_one_with_the_same_count():
    base = file(trained(10), '"x" 0.750 3/4\n')
    sides = file(trained(20), '^"x" 0.750 3/4\n'), file(trained(30), '"x"$ 0.750 3/4\n')
    assert {'^"x" 0.750 3/4', '"x"$ 0.750 3/4'} < clean(base, *sides)


def test_an_unrelated_line_that_an_update_adds_is_no_rewrite_of_one_that_it_drops():
    base, switched_off = (file(trained(10), f'"m" 0.5 1/2\n{off}"x" 0.750 3/4\n') for off in ("", "off "))
    updated = file(trained(20), '"m" 0.5 1/2\n"y" 0.750 3/4\n')
    assert {'off "x" 0.750 3/4', '"y" 0.750 3/4'} < clean(base, switched_off, updated)
