"""The total of some ranks among dice, as in keep-highest and drop-lowest."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from math import comb

from pipeline.exact import finite, laws, packing, work
from pipeline.exact.finite import Finite
from pipeline.exact.laws import Law
from pipeline.exact.sweep import Draw, sweep

_WHAT = "Keeping some of these dice"


def ranked_total(dice: Sequence[tuple[int, Law]], skip: int, take: int) -> Law | None:
    """The total of `take` dice after the highest `skip`, among (count, die) pairs.

    There must be that many dice. The result is None if there is no closed form here.
    """
    size = sum(count for count, _ in dice)
    draws = [Draw(count, die) for count, die in dice if isinstance(die, Finite)]
    if len(draws) == len(dice) == 1:
        return _like_dice(draws[0].die, size, skip, take)
    if take == 1 and skip in (0, size - 1) and size > 1:
        ends = [ranked_total([part], min(skip, part[0] - 1), 1) for part in dice if len(dice) > 1]
        if ends and None not in ends:
            return reduce(partial(laws.extreme, highest=not skip), filter(None, ends))
    if len(draws) == len(dice):
        return _by_sweep(draws, skip, take)
    if take == size:
        return laws.add_all([laws.power(die, count) for count, die in dice])
    from pipeline.exact import levels

    if all(levels.repeats(die) for _, die in dice):
        return levels.ranked_total(dice, skip, take)
    if take == 1 and skip in (0, size - 1):
        work.spend(size**4, _WHAT)
        singles = [die for count, die in dice for _ in range(count)]
        return reduce(partial(laws.extreme, highest=not skip), singles)
    return None


def _by_sweep(draws: Sequence[Draw], skip: int, take: int) -> Finite:
    query = ("tally", ("ranks", ("draws", tuple(range(len(draws)))), skip, take), "total")
    return sweep(draws, [query]).map(lambda results: results[0])


def _like_dice(die: Finite, count: int, skip: int, take: int) -> Finite:
    if take == count:
        return finite.power(die, take)
    if take == 1:
        return _one_rank(die, count, skip)
    if skip and skip + take == count:
        return _like_dice(die.affine(-1, 0), count, 0, take).affine(-1, 0)
    if not skip and die.is_integer:
        step = finite.common_step(die)
        if (die.high - die.low) // step < 20 * len(die.weights):
            return _highest(die, count, take, step)
    return _by_sweep([Draw(count, die)], skip, take)


def _one_rank(die: Finite, count: int, skip: int) -> Finite:
    """The die at a rank is at most t when no more than `skip` dice are above t."""
    if 2 * skip > count:
        return _one_rank(die.affine(-1, 0), count, count - 1 - skip).affine(-1, 0)
    bits = finite.power_bits(die.den, count)
    work.require_distribution(len(die.weights), bits, _WHAT)
    work.spend(len(die.weights) * (skip + 1) * (2 + bits**2 // 4_000_000), _WHAT)
    weights, under, before = {}, 0, 0
    for face in die.outcomes:
        under += die.weights[face]
        over = die.den - under
        ways = sum(comb(count, j) * over**j * under ** (count - j) for j in range(skip + 1))
        weights[face], before = ways - before, ways
    return Finite(weights, die.den**count)


def _highest(die: Finite, count: int, take: int, step: int) -> Finite:
    """Sum over t, the face at the edge of the kept dice. `above` holds the faces over t."""
    faces, drop = finite.coefficients(die, step), count - take
    length, bits = take * (len(faces) - 1) + 1, finite.power_bits(die.den, count)
    work.require_distribution(length, bits, _WHAT)
    by_dropped = drop * 8 < take
    products = len(die.weights) * (drop * 8 if by_dropped else take)
    work.spend(products * (3 + length * bits // 4000), _WHAT)
    width = packing.field_width(bits)
    big = packing.integer_type(length * width * 8)
    shift, total, above, below = 8 * width, big(0), big(0), die.den
    for t in reversed(range(len(faces))):
        weight = faces[t]
        below -= weight
        if weight:
            ways = (_by_dropped if by_dropped else _by_kept)(above, weight, below, take, drop)
            total += ways << (shift * take * t)
        above = (above + weight) << shift
    weights = packing.unpack(total, width, length)
    return finite.from_coefficients(weights, die.low * take, step, die.den**count)


def _by_kept(above: int, weight: int, below: int, take: int, drop: int) -> int:
    """t is the lowest kept die. Horner's rule runs over a, the number of dice above it.

    `rest` counts the ways for the other m dice to be at most t, with at most `drop` below it.
    """
    count, rest, leaving = take + drop, (below + weight) ** drop, below ** (drop + 1)
    ways = 0
    for m in range(drop, count):
        rest = rest * (below + weight) - comb(m, drop) * leaving
        leaving *= weight
        ways = ways * above + comb(count, m + 1) * rest
    return ways


def _by_dropped(above: int, weight: int, below: int, take: int, drop: int) -> int:
    """t is the highest dropped die: fewer than `drop` dice are below it, but not at or below it."""
    count = take + drop
    from_t, over_t = (above + weight) ** take, above**take
    ways = 0
    for j in reversed(range(drop)):
        from_t, over_t = from_t * (above + weight), over_t * above
        ways += (from_t * below**j - over_t * (below + weight) ** j) * comb(count, j)
    return ways
