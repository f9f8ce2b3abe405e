"""The parts of the peers' programs that are the same in either library.

A program takes a size and yields its spec's rows: the keys, then a float and a text for each value.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import gcd
from typing import Any

Rows = Iterator[tuple[int | float | str, ...]]
Weights = Mapping[int, int]

JUMPS = {
    1: 38, 4: 14, 9: 31, 16: 6, 21: 42, 28: 84, 36: 44, 47: 26, 49: 11, 51: 67,
    56: 53, 62: 19, 64: 60, 71: 91, 80: 100, 87: 24, 93: 73, 95: 75, 98: 78,
}  # fmt: skip
LOADED_DICE = (
    (1, 1, 1, 1, 1, 1),
    (10, 1, 1, 1, 1, 1),
    (4, 1, 4, 1, 4, 1),
    (2, 8, 2, 8, 2, 8),
    (3, 3, 3, 3, 3, 6),
    (1, 5, 5, 5, 5, 1),
)


def cell(weight: int, total: int) -> tuple[float, str]:
    """A ratio as a float and as reduced text. This is quicker than making a `Fraction`."""
    common = gcd(weight, total)
    text = str(weight // common) if common == total else f"{weight // common}/{total // common}"
    return weight / total, text


def chances(die: Weights, *keys: int, outcomes: Iterable[int] | None = None) -> Rows:
    """One row for each of `outcomes`, or else for each outcome of the die."""
    weights = dict(die.items())
    total = sum(weights.values())
    for outcome in weights if outcomes is None else outcomes:
        yield *keys, outcome, *cell(weights.get(outcome, 0), total)


def opend6(size: int, d6: Any, wild: Any, drop_highest: Callable[[int], Weights]) -> Rows:
    """`wild` is the wild die given that it is not a 1. Each row adds one die to the last."""
    usual = wild
    for dice in range(1, size + 1):
        if dice > 1:
            usual = usual + d6
        good, bad = (
            dict(usual.items()),
            dict(drop_highest(dice - 1).items()) if dice > 2 else {0: 1},
        )
        goods, bads = sum(good.values()), sum(bad.values())
        for total in range(6 * dice + 31):
            weight = 5 * good.get(total, 0) * bads + bad.get(total, 0) * goods
            yield dice, total, *cell(weight, 6 * goods * bads)


def wild_depth(size: int) -> int:
    """Explosions enough that a cut cannot reach any total in the OpenD6 table."""
    return (5 * size + 31) // 6


def risk_rounds(size: int, wins: Callable[[int, int], Weights]) -> Rows:
    for a, b in product(range(1, size + 1), repeat=2):
        yield from chances(wins(a, b), a, b, outcomes=range(min(a, b) + 1))


def risk_battles(size: int, wins: Callable[[int, int], Weights]) -> Rows:
    """The library gives the six rounds, and one recurrence gives every battle."""
    rounds = {}
    for a, b in product((1, 2, 3), (1, 2)):
        weights = dict(wins(a, b).items())
        total = sum(weights.values())
        rounds[a, b] = [(min(a, b) - n, n, Fraction(w, total)) for n, w in weights.items()]
    won = [[Fraction(b == 0) for b in range(size + 1)] for _ in range(size + 1)]
    for a, b in product(range(1, size + 1), repeat=2):
        first, *rest = (p * won[a - i][b - j] for i, j, p in rounds[min(a, 3), min(b, 2)])
        won[a][b] = chance = sum(rest, first)
        yield a, b, float(chance), str(chance)


def farkle(size: int, make_die: Callable[[Weights], Any]) -> Rows:
    """Face f is the number 8^f, so a sum of dice holds the count of each face.

    Sets of dice share their partial sums, and each throw is scored once.
    """
    kinds = [make_die({8**face: w for face, w in enumerate(die)}) for die in LOADED_DICE]

    @cache
    def throws(dice: tuple[int, ...]) -> Any:
        return throws(dice[:-1]) + kinds[dice[-1]] if len(dice) > 1 else kinds[dice[0]]

    for dice in combinations_with_replacement(range(6), size):
        points = busts = total = 0
        for throw, weight in throws(dice).items():
            total += weight
            if score := _farkle_score(throw):
                points += score * weight
            else:
                busts += weight
        yield *map(dice.count, range(5)), *cell(points, total), *cell(busts, total)


@cache
def _farkle_score(throw: int) -> int:
    counts = [throw // 8**face % 8 for face in range(6)]
    if all(counts):
        return 1500
    scores = zip(counts, (1000, 200, 300, 400, 500, 600), (100, 0, 0, 0, 50, 0), strict=True)
    return sum(triple << (n - 3) if n >= 3 else single * n for n, triple, single in scores)
