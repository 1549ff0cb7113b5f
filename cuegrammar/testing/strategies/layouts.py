"""The text of rule files, as many different hands might lay it out."""

import json
from random import Random

from hypothesis import strategies as st

from cuegrammar.model.rule import Rule
from cuegrammar.model.ruleset import RuleSet
from cuegrammar.syntax.document import BYTE_ORDER_MARK
from cuegrammar.syntax.parser import parse_lines
from cuegrammar.syntax.printer import example_fields, header_lines, name_field, phrase_text, rule_fields
from cuegrammar.testing.cases import Source, ruleset_of
from cuegrammar.testing.strategies.models import rulesets

_GAPS = (" ", "  ", "\t", " \t ")
_COMMENTS = ("", "", "", " # why", '#"a" 0.5', "\t## é \u2028 act x ", "  ")


@st.composite
def rule_files(draw: st.DrawFn, rules: Source | None = None) -> str:
    """Texts that mean the same as `rules`, or as a drawn rule set.

    They vary in the order of lines, blocks and conditions, in spacing, comments and line ends, and in how phrases,
    names and numbers are spelled.
    """
    ruleset = draw(rulesets()) if rules is None else ruleset_of(rules)
    seed = draw(st.integers(0, 2**32))  # one choice for the whole layout: 0, to which it shrinks, is the plain one
    random = Random(seed)
    if not seed:
        return "".join(" ".join(fields) + "\n" for fields in _statements(ruleset, None))
    line_ends = random.choice((["\n"], ["\n"], ["\r\n"], ["\n", "\r\n", "\r"]))
    lines = []
    for fields in _statements(ruleset, random):
        lines += random.choices(_COMMENTS, k=random.choice((0, 0, 0, 1, 2)))
        lines.append(random.choice(("", *_GAPS)) + random.choice(_GAPS).join(fields) + random.choice(_COMMENTS))
    text = "".join(line + random.choice(line_ends) for line in lines)
    return random.choice(("", "", BYTE_ORDER_MARK)) + random.choice((text, text, text.rstrip("\r\n")))


def _statements(ruleset: RuleSet, random: Random | None) -> list[list[str]]:
    version, *settings = (list(statement.fields) for statement in parse_lines(header_lines(ruleset)))
    entries: list[tuple[str, list[str]]] = [(act, []) for act in ruleset.declared]
    entries += [(rule.act, _respelled(rule, random) if random else rule_fields(rule)) for rule in ruleset.rules]
    entries += [(test.act, example_fields(test)) for test in ruleset.tests]
    if random:
        random.shuffle(settings)
        random.shuffle(entries)
    if not random or random.random() < 0.5:
        acts = {act: at for at, (act, _) in enumerate(entries)}
        entries.sort(key=lambda entry: acts[entry[0]])
    statements, open_act = [version, *settings], None
    for act, fields in entries:
        if act != open_act:
            statements.append(["act", json.dumps(act) if random and random.random() < 0.2 else name_field(act)])
            open_act = act
        statements += [fields] if fields else []
    return statements


def _respelled(rule: Rule, random: Random) -> list[str]:
    fields = rule_fields(rule)
    numbers_end = len(fields) - len(rule.conditions) - bool(rule.priority)
    head, conditions = fields[:numbers_end], fields[numbers_end:]
    if tokens := rule.pattern.tokens:
        plain = phrase_text(tokens)
        shouted = plain.upper() if plain.isascii() else plain
        phrase = random.choice((plain, plain, shouted, ", ".join(tokens) + "?", f" #{plain}".replace("'", "’")))
        head[rule.off] = head[rule.off].replace(f'"{plain}"', json.dumps(phrase, ensure_ascii=random.random() < 0.2))
    if not rule.pinned:
        number = head[rule.off + 1]
        head[rule.off + 1] = random.choice((number, number.rstrip("0").rstrip("."), number.lstrip("0"), number + "0"))
    return head + random.sample(conditions, len(conditions))
