"""Rank every loadout that an inventory allows by the mean best score of one throw.

Let A hold the integer weight of each throw of each three dice, and S the best score of two such
throws together. Then a loadout's mean is one entry of A S A', over the product of its dice's total
weights. A sorted loadout splits in one way into a low and a high half, so one product for each
last die of the low half covers every loadout once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import gcd
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.errors import LimitError, PipelineError
from pipeline.games.farkle.rules import ORDINARY, Die, Symbol, Throw
from pipeline.games.farkle.scoring import Scorer, check_size

SLOTS = 6
MAX_TOP = 100_000
MAX_LOADOUTS = 30_000_000
MAX_INTEGER_LOADOUTS = 300_000
"""The limit when the weights are too large for floats, and Python's integers do the work."""

_HALF = SLOTS // 2
_EXACT_FLOATS = 2**53

Array = NDArray[Any]


class Loadout(NamedTuple):
    """Six dice in the order of their ids, and the odds of one throw of them."""

    dice: tuple[Die, ...]
    mean_score: Fraction
    p_bust: Fraction


class Ranking(NamedTuple):
    """The best loadouts, best first, and the number of different loadouts that were valued."""

    rows: tuple[Loadout, ...]
    searched: int


def merge_alike(owned: Iterable[tuple[Die, int | None]]) -> dict[Die, int | None]:
    """An inventory in which dice that roll alike are one kind, with their counts added.

    A kind has the name of its first id from A to Z. Fair dice are `ordinary`, which has no limit.
    """
    kinds: dict[Die, int | None] = {ORDINARY: None}
    for die, count in sorted(owned, key=lambda item: item[0].id):
        if count is not None and count < 0:
            raise PipelineError(f"You cannot own {count} of `{die.id}`.", "Give 0 or more.")
        if count != 0:
            divisor = gcd(*(weight for _, weight in die.sides))
            kind = replace(die, sides=tuple((s, weight // divisor) for s, weight in die.sides))
            before = kinds.get(kind, 0)
            kinds[kind] = None if before is None or count is None else before + count
    return dict(sorted(kinds.items(), key=lambda item: item[0].id))


def count_loadouts(inventory: Mapping[Die, int | None]) -> int:
    """How many different loadouts there are, found without listing them."""
    ways = [1] + [0] * SLOTS
    for limit in _limits(merge_alike(inventory.items())):
        ways = [sum(ways[max(0, size - limit) : size + 1]) for size in range(SLOTS + 1)]
    return ways[SLOTS]


def best_loadouts(scorer: Scorer, inventory: Mapping[Die, int | None], top: int) -> Ranking:
    """The `top` best of all loadouts, with ties by lower bust chance, then by id from A to Z.

    A count of None has no limit, and ordinary dice are always at hand. Dice that roll alike are
    equal as keys, so build the inventory with `merge_alike`, which adds their counts.
    """
    if not 1 <= top <= MAX_TOP:
        raise PipelineError(f"Cannot list {top:,} loadouts.", f"Ask for 1 to {MAX_TOP:,}.")
    kinds = merge_alike(inventory.items())
    dice, limits = list(kinds), _limits(kinds)
    symbols = sorted({symbol for die in dice for symbol, weight in die.sides if weight})
    check_size(SLOTS, len(symbols))
    throws = list(combinations_with_replacement(symbols, _HALF))
    best = [[scorer.best(low + high) for high in throws] for low in throws]
    number = _number_type(dice, max(map(max, best)), count_loadouts(kinds))
    scores: Array = np.array(best, dtype=number)
    halves = _halves(limits)
    weights = _throw_weights(dice, halves, symbols, throws, number)
    totals, points = weights.sum(axis=1), weights @ scores

    # Division of exact integers is correctly rounded, so it may tie two means but never swaps
    # them. Every loadout that reaches the float in place `top` is kept for the exact sort.
    means, pairs = np.empty(0), np.empty((0, 2), dtype=np.intp)
    searched, floor = 0, 0.0
    for low, high, allowed in _blocks(halves, limits):
        block = (points[low] @ weights[high].T / np.outer(totals[low], totals[high])).astype(float)
        searched += int(allowed.sum())
        i, j = np.nonzero(allowed & (block >= floor))
        means = np.concatenate([means, block[i, j]])
        pairs = np.concatenate([pairs, np.column_stack([low[i], high[j]])])
        if len(means) > top:
            floor = np.partition(means, -top)[-top]
            means, pairs = means[means >= floor], pairs[means >= floor]

    busts = weights @ (scores == 0).astype(int).astype(number)
    rows = []
    for a, b in pairs:
        total = int(totals[a] * totals[b])
        mean, bust = (Fraction(int(sums[a] @ weights[b]), total) for sums in (points, busts))
        rows.append(Loadout(tuple(dice[k] for k in (*halves[a], *halves[b])), mean, bust))
    rows.sort(key=lambda row: (-row.mean_score, row.p_bust, [die.id for die in row.dice]))
    return Ranking(tuple(rows[:top]), searched)


def _limits(kinds: Mapping[Die, int | None]) -> list[int]:
    return [SLOTS if count is None else min(count, SLOTS) for count in kinds.values()]


def _number_type(dice: Sequence[Die], highest_score: int, loadouts: int) -> type:
    """Floats if they are sure to be exact, or else Python's integers.

    Every term is a whole number from 0 up, so no partial sum, in any order, exceeds the largest
    total weight of a loadout times the highest score. Floats hold every integer up to 2^53.
    """
    heaviest = max(sum(weight for _, weight in die.sides) for die in dice)
    fits = heaviest**SLOTS * max(highest_score, 1) <= _EXACT_FLOATS
    if loadouts > (limit := MAX_LOADOUTS if fits else MAX_INTEGER_LOADOUTS):
        fix = "List fewer kinds of dice" + ("." if fits else ", or give them smaller weights.")
        raise LimitError(f"{loadouts:,} loadouts are over the limit of {limit:,}.", fix)
    return float if fits else object


def _halves(limits: Sequence[int]) -> Array:
    """Each sorted choice of three dice that the limits allow, as indexes of kinds."""
    choices = combinations_with_replacement(range(len(limits)), _HALF)
    return np.array([half for half in choices if all(half.count(k) <= limits[k] for k in half)])


def _throw_weights(
    dice: Sequence[Die], halves: Array, symbols: list[Symbol], throws: list[Throw], number: type
) -> Array:
    """The weight of each throw (a column) of each half (a row)."""
    sides: Array = np.array(
        [[sum(w for s, w in die.sides if s == symbol) for die in dice] for symbol in symbols],
        dtype=number,
    )
    places = [dict(zip(symbols, sides[:, kinds], strict=True)) for kinds in halves.T]
    weights: dict[Throw, Any] = dict.fromkeys(throws, 0)
    for a, b, c in product(symbols, repeat=_HALF):
        weights[tuple(sorted((a, b, c)))] += places[0][a] * places[1][b] * places[2][c]
    return np.column_stack(list(weights.values()))


def _blocks(halves: Array, limits: Sequence[int]) -> Iterator[tuple[Array, Array, Array]]:
    """The low halves that end in one kind, the high halves that can follow, and which pairs may.

    Only that kind can be in both halves, so only its limit is left to check.
    """
    for kind, limit in enumerate(limits):
        low, high = np.flatnonzero(halves[:, -1] == kind), np.flatnonzero(halves[:, 0] >= kind)
        copies = (halves == kind).sum(axis=1)
        yield low, high, np.add.outer(copies[low], copies[high]) <= limit
