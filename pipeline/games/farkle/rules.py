"""The rules of one Farkle-family game, as plain values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

Symbol = str
"""What a side shows: a face such as `5`, or the name of a kind of joker."""

Throw = tuple[Symbol, ...]
"""Symbols in sorted order."""


@dataclass(frozen=True)
class Combination:
    """Dice that score together: given faces (`1 1 1`), or letters for any different faces."""

    pattern: tuple[str, ...]
    points: int

    def admits(self, faces: Counter[Symbol]) -> bool:
        """Whether these faces fit into the pattern, with jokers in the places left over."""
        wanted = Counter(self.pattern)
        if not self.pattern[0].isalpha():
            return faces <= wanted
        have, room = (sorted(counts.values(), reverse=True) for counts in (faces, wanted))
        return all(count <= limit for count, limit in zip_longest(have, room, fillvalue=0))


@dataclass(frozen=True)
class Joker:
    """A side that stands for any face in a combination of at least `smallest_combination` dice."""

    smallest_combination: int = 1
    alone: int = 0
    """Its points when it is held by itself; 0 if it cannot be."""
    counts_as_real: bool = False
    """Whether it is the real die that a combination needs when all-joker groups are barred."""


@dataclass(frozen=True)
class Rules:
    """What scores. `all_joker_groups` allows a combination that has jokers and nothing else."""

    combinations: tuple[Combination, ...]
    jokers: Mapping[Symbol, Joker] = field(default_factory=dict)
    all_joker_groups: bool = True


@dataclass(frozen=True)
class Die:
    """Sides and their integer weights. Dice that roll alike are equal, whatever their names."""

    sides: tuple[tuple[Symbol, int], ...]
    name: str = field(default="", compare=False)
    unverified: str = field(default="", compare=False)
