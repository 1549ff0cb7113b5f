"""Renews the learned lines of the ready rule files in grammars/, and keeps the rest. Run: make grammars [ARGS=en]"""

import sys

import cuegrammar
from tests.benchmarks import everyday
from tests.benchmarks.common import read_split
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
MOST_ENGLISH_RULES = 600


def without_lines(rules, is_unwanted):
    unwanted = {rule.line for rule in rules.ruleset.rules if rule.learned and is_unwanted(rule)}
    lines = rules.dumps().split("\n")
    return cuegrammar.loads("\n".join(line for number, line in enumerate(lines, 1) if number not in unwanted))


def could_break_a_promise(rule):
    """Learned lines know nothing of refusals or of substance, so these two acts get next to none."""
    is_whole = rule.pattern.at_start and rule.pattern.at_end
    return rule.act == "backchannel" or (rule.act == "yes" and not is_whole)


def words_of(ruleset):
    spellings = [*ruleset.ignored, *(spelling for line in ruleset.aliases for spelling in line)]
    phrases = [spelling.replace("+", "").split() for spelling in spellings]
    for rule in ruleset.rules:
        phrases += [rule.pattern.tokens, *(phrase for each in rule.conditions for phrase in each.phrases)]
    return {word for phrase in phrases for word in phrase}


def english(old, sources=tuple(everyday.SOURCES)):
    """Learns around the written lines, from nothing, so that the result does not depend on the last one."""
    rules = without_lines(old, lambda rule: True)
    rules.update(everyday.training_sample(sources, keep=words_of(rules.ruleset)), independent=True)
    rules = without_lines(rules, could_break_a_promise)
    if len(rules.ruleset.rules) > MOST_ENGLISH_RULES:
        sys.exit(f"en.cues would have {len(rules.ruleset.rules)} rules: lower its `meta max-rules`")
    return rules


def ami(old):
    rows = everyday.mapped("native/ami.zip", lambda row: AMI_NAMES.get(row.act))
    rows = everyday.without_topic_words(rows, everyday.common_words("AMI") & everyday.common_words("ICSI"))
    return cuegrammar.learn(rows, speakers=False, bare_weight=0.6, ignore=old.ruleset.ignored, replacing=old)


def from_tables(corpus, **settings):
    def recipe(old):
        train, dev = read_split(corpus, "train"), read_split(corpus, "dev")
        return cuegrammar.learn(train, dev=dev, replacing=old, **settings)

    return recipe


RECIPES = {
    "en": english,
    "ami": ami,
    "maptask": from_tables("maptask"),
    "swda": from_tables("swda"),
    "swda-vote": from_tables("swda", strategy="vote"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or RECIPES:
        path = GRAMMARS / f"{name}.cues"
        rules = RECIPES[name](cuegrammar.load(path))
        rules.format()
        rules.save(path)
        print(f"{path.name}: {rules}", flush=True)
