"""What a user can ask of a learner, and how a rule file records it."""

from collections.abc import Iterable
from typing import Any

import attrs

from corpora_adapters.advice import option
from cuegrammar.compile.tables import checked_strategy
from cuegrammar.learning.published.presets import PRESETS
from cuegrammar.model.ruleset import STRATEGIES, RuleSet
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.diagnostics import RuleFileError
from cuegrammar.syntax.fields import spelling_value
from cuegrammar.syntax.printer import string_field

_YES_NO = {"yes": True, "no": False}
_META_READERS: dict[str, Any] = {
    "preset": str,
    "max-rules": int,
    "min-count": int,
    "min-predictivity": float,
    "punctuation": _YES_NO.__getitem__,
    "bare-weight": float,
    "speakers": _YES_NO.__getitem__,
    "context": _YES_NO.__getitem__,
    "balance": _YES_NO.__getitem__,
    "keep-private": _YES_NO.__getitem__,
    "seed": int,
}
# The `meta` keys that learners write by themselves. A user may give `corpus` other words, but none of the rest.
RECORDED_KEYS = frozenset({*_META_READERS, "corpus", "fingerprint", "chosen-on", "rule-price", "after"})


def _spellings(typed: Iterable[str]) -> tuple[str, ...]:
    """As an `ignore` line would hold them."""
    try:
        folded = [spelling_value(string_field(each)) for each in ([typed] if isinstance(typed, str) else typed)]
    except RuleFileError as error:
        fault = error.diagnostics[0]
        raise CuegrammarError(f"{option('ignore')} {fault.message}; {fault.hint}") from None
    return tuple(dict.fromkeys(folded))


@attrs.frozen(kw_only=True)
class Settings:
    """None leaves a choice to the learner."""

    strategy: str | None = None
    preset: str | None = None
    max_rules: int | None = None
    min_count: int | None = None
    min_predictivity: float | None = None
    tune: bool = False
    punctuation: bool = True
    bare_weight: float | None = None
    speakers: bool | None = None
    context: bool | None = None  # whether the rows are conversations, in order
    balance: bool = False  # choose for macro-F, so that rare acts count as much as common ones
    keep_private: bool = False  # learn names, numbers, addresses and what few dialogues say, like any other words
    ignore: tuple[str, ...] = attrs.field(default=(), converter=_spellings)  # the header records this and the next
    aliases: tuple[tuple[str, ...], ...] = ()
    seed: int = 0

    def __attrs_post_init__(self) -> None:
        checked_strategy(self.strategy or STRATEGIES[0])
        if fault := self._fault():
            raise CuegrammarError(fault)

    def _fault(self) -> str | None:
        no_preset = f"leave out {option('preset')} and {option('tune')}"
        faults = {
            f"there is no preset {self.preset!r}; choose from {', '.join(PRESETS)}": self.preset
            not in (None, *PRESETS),
            f"{option('max_rules')} must be at least 1": self.max_rules is not None and self.max_rules < 1,
            f"{option('min_count')} must be at least 1": self.min_count is not None and self.min_count < 1,
            f"{option('min_predictivity')} must be from 0 to 1": not 0 <= (self.min_predictivity or 0) <= 1,
            f"{option('bare_weight')} must be above 0, and 1 at most": self.bare_weight is not None
            and not 0 < self.bare_weight <= 1,
            "the seed cannot be negative": self.seed < 0,
            f"a preset learns no weights; for vote, {no_preset}": self.method and self.strategy == "vote",
            f"a preset keeps every cue that passes its thresholds; for {option('max_rules')}, {no_preset}": (
                self.method and self.max_rules
            ),
            f"a preset keeps to its paper; for {option('balance')}, {no_preset}": self.method and self.balance,
            f"{option('tune')} chooses both thresholds; give either it or them": (
                self.tune and (self.min_count, self.min_predictivity) != (None, None)
            ),
        }
        return next((message for message, found in faults.items() if found), None)

    @property
    def method(self) -> str | None:
        """The preset in force: tuning thresholds is Webb's method unless another is named."""
        return self.preset or ("webb" if self.tune else None)

    @property
    def keeps_everything(self) -> bool:
        """Whether private words may be learned. The published methods have no such bar."""
        return self.keep_private or self.method is not None

    def as_meta(self) -> dict[str, str]:
        """The settings that differ from the defaults. The strategy has a line of its own."""
        defaults = Settings()
        names = {key: key.replace("-", "_") for key in _META_READERS}
        values = {
            key: getattr(self, name) for key, name in names.items() if getattr(self, name) != getattr(defaults, name)
        }
        return {
            key: "yes" if value is True else "no" if value is False else str(value) for key, value in values.items()
        }

    @classmethod
    def of_file(cls, ruleset: RuleSet) -> Settings:
        """Those that its header records."""
        meta, values = ruleset.meta, {}
        for key in sorted(meta.keys() & _META_READERS.keys()):
            try:
                values[key.replace("-", "_")] = _META_READERS[key](meta[key])
            except KeyError, ValueError:
                fault = f'meta {key} "{meta[key]}" is not a setting that learn writes'
                raise CuegrammarError(f"{fault}; mend or delete it") from None
        if ruleset.strategy == "vote":
            values.pop("preset", None)
        return cls(strategy=ruleset.strategy, aliases=ruleset.aliases, ignore=ruleset.ignored, **values)
