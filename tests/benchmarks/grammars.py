"""Renews the learned lines of the ready rule files in grammars/, and keeps the rest. Run: make grammars [ARGS=en]"""

import sys

import cuegrammar
from tests.benchmarks import everyday
from tests.benchmarks.common import read_split
from tests.benchmarks.english import relearned, without_learned, words_of
from tests.paths import GRAMMARS

AMI_NAMES = {
    "ass": "assess",
    "bck": "backchannel",
    "be.neg": "be_negative",
    "be.pos": "be_positive",
    "el.ass": "ask_assessment",
    "el.inf": "ask_information",
    "el.sug": "ask_suggestion",
    "el.und": "ask_understanding",
    "fra": "fragment",
    "inf": "inform",
    "off": "offer",
    "oth": "other",
    "stl": "stall",
    "sug": "suggest",
    "und": "understanding",
}
AMI_SPELLINGS = ("kay", "gonna", "kinda", "cause", "mm-hmm", "uh-huh")


def passing_its_tests(rules):
    """Without the learned lines that make a `test` line fail."""
    while failed := {failure.line for failure in rules.test().failures}:
        tagger, failures = rules.tagger(), [test for test in rules.ruleset.tests if test.line in failed]
        lines = {tagger.tag(test.text, test.speaker, test.after, test.turn, test.previous).line for test in failures}
        if not any(rule.learned and rule.line in lines for rule in rules.ruleset.rules):
            sys.exit(f"these test lines need a written rule: {failures}")
        rules = without_learned(rules, lambda rule, lines=lines: rule.line in lines)
    return rules


def ami(old):
    rows = everyday.mapped("native/ami.zip", lambda row: AMI_NAMES.get(row.act))
    rows = everyday.without_topic_words(rows, keep={*words_of(cuegrammar.load("builtin:en").ruleset), *AMI_SPELLINGS})
    return cuegrammar.learn(rows, speakers=False, bare_weight=0.6, replacing=old)


def from_tables(corpus, **settings):
    def recipe(old):
        train, dev = read_split(corpus, "train"), read_split(corpus, "dev")
        return cuegrammar.learn(train, dev=dev, replacing=old, **settings)

    return recipe


RECIPES = {
    "en": relearned,
    "ami": ami,
    "maptask": from_tables("maptask"),
    "swda": from_tables("swda"),
    "swda-vote": from_tables("swda", strategy="vote"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or RECIPES:
        path = GRAMMARS / f"{name}.cues"
        rules = passing_its_tests(RECIPES[name](cuegrammar.load(path)))
        idle = {warning.line for warning in rules.check()}  # such as learned lines that a written one shadows
        rules = without_learned(rules, lambda rule, idle=idle: rule.line in idle)
        rules.format()
        rules.save(path)
        print(f"{path.name}: {rules}", flush=True)
