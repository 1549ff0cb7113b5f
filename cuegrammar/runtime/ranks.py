"""Ranks rows as integers, by their places in the table and by `order` lines."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cuegrammar.runtime.bits import Choice
from cuegrammar.runtime.tables import Row


class Ranks:
    """A row's rank is one integer whose digits are its tier, its act's place in the speaker's order, and its index.

    The lowest wins.
    """

    def __init__(self, rows: list[Row], orders: Mapping[str | None, Sequence[str]], speaker: Choice) -> None:
        self._rows = rows
        places = {role: {act: place for place, act in enumerate(acts)} for role, acts in orders.items()}
        self._plain_places = places.pop(None, {})
        self._places_by_speaker = {speaker.bit(role): each for role, each in places.items()}
        self._last_place = max([len(acts) for acts in orders.values()], default=0)  # of an act that is not listed
        self._tier_size = (self._last_place + 1) * len(rows)
        self.watched = speaker.all if places else 0  # the bits of a context on which ranks depend
        self.worst = (rows[-1].tier + 1) * self._tier_size  # no row has it

    def bound(self, index: int) -> int:
        """The best rank that a row has for any speaker. If no speaker has an order of their own, its only one."""
        return self._rank(index, 0) if self.watched else self.in_context(index, 0)

    def in_context(self, index_or_rank: int, context: int) -> int:
        """A row's rank for the speaker in this context."""
        index = index_or_rank % len(self._rows)
        row = self._rows[index]
        if not self._last_place or row.source != "rule":
            return self._rank(index, 0)
        places = self._places_by_speaker.get(context & self.watched, self._plain_places)
        return self._rank(index, places.get(row.act, self._last_place))

    def _rank(self, index: int, place: int) -> int:
        return self._rows[index].tier * self._tier_size + place * len(self._rows) + index
