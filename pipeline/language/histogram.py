"""A roll's outcomes as rows. An endless side ends in one exact row that holds all the rest."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from pipeline.exact.finite import Finite
from pipeline.exact.laws import Law

EXACTLY, OR_MORE, OR_FEWER = "exactly", "or more", "or fewer"
TAIL = Fraction(1, 10_000)
"""The last row of an endless side starts where no more than this chance remains."""


class Outcome(NamedTuple):
    """One row. Its chance is `weight / total`, and that of the rows before it `before / total`."""

    outcome: Any
    covers: str
    weight: int
    before: int
    total: int

    def __repr__(self) -> str:
        return f"Outcome({self.outcome!r}, covers={self.covers!r}, p={self.p!r})"

    @property
    def p(self) -> Fraction:
        return Fraction(self.weight, self.total)

    @property
    def p_at_least(self) -> Fraction:
        """The chance of this row or a later one."""
        return Fraction(self.total - self.before, self.total)

    @property
    def p_at_most(self) -> Fraction:
        """The chance of this row or an earlier one."""
        return Fraction(self.before + self.weight, self.total)


def outcomes_of(law: Law) -> Iterator[Outcome]:
    """Rows in rising order, whose chances add up to exactly 1."""
    if isinstance(law, Finite):
        yield from _rows(law, 0, law.den)
        return
    bulk, step = law.bulk(TAIL), Fraction(1, law.scale)
    under = Fraction(*law.chance("<", bulk.low))
    total = math.lcm(bulk.den, under.denominator)
    small = total * TAIL
    rows = [
        row
        for row in _rows(bulk, int(under * total), total)
        if (law.low != -math.inf or row.before + row.weight > small)
        and (law.high != math.inf or total - row.before > small)
    ]
    first, last = rows[0], rows[-1]
    if first.before:
        start = law.between(-math.inf, first.outcome - step).high
        yield Outcome(start, OR_FEWER, first.before, 0, total)
    yield from rows
    if rest := total - last.before - last.weight:
        start = law.between(last.outcome + step, math.inf).low
        yield Outcome(start, OR_MORE, rest, total - rest, total)


def _rows(law: Finite, before: int, total: int) -> Iterator[Outcome]:
    times = total // law.den
    for outcome in law.outcomes:
        weight = law.weights[outcome] * times
        plain = int(outcome) if isinstance(outcome, bool) else outcome
        yield Outcome(plain, EXACTLY, weight, before, total)
        before += weight
