"""The total of some ranks among like dice, as in keep-highest and drop-lowest."""

from __future__ import annotations

from fractions import Fraction
from functools import cache, reduce
from math import comb
from typing import TYPE_CHECKING

from pipeline.errors import NoClosedFormError
from pipeline.exact import finite, laws, packing, work
from pipeline.exact.finite import Finite
from pipeline.exact.laws import Law
from pipeline.exact.sweep import Draw, sweep

if TYPE_CHECKING:
    from pipeline.exact.unbounded import Unbounded

_WHAT = "Keeping some of these dice"


def ranked_total(die: Law, count: int, skip: int, take: int) -> Law:
    """The total of `take` dice after the highest `skip`, where skip + take <= count."""
    if take in (0, count):
        return laws.power(die, take)
    if not isinstance(die, Finite):
        return _unbounded_total(die, count, skip, take)
    if take == 1:
        return _one_rank(die, count, skip)
    if skip and skip + take == count:
        return ranked_total(die.affine(-1, 0), count, 0, take).affine(-1, 0)
    if not skip and die.is_integer:
        step = finite.common_step(die)
        if (die.high - die.low) // step < 20 * len(die.weights):
            return _highest(die, count, take, step)
    query = ("tally", ("ranks", ("draws", (0,)), skip, take), "total")
    return sweep([Draw(count, die)], [query]).map(lambda results: results[0])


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


def _unbounded_total(die: Unbounded, count: int, skip: int, take: int) -> Law:
    """For a die that, with some chance, moves up past all its other faces and starts afresh.

    The j dice that do so outrank the rest, and are a smaller case of the same question. When
    all do, the case repeats, which a geometric series absorbs.
    """
    from pipeline.exact.series import Series
    from pipeline.exact.unbounded import failures_before_success

    period = die.up.den.degree()
    repeats = (
        die.down.is_zero
        and die.up.order == period
        and sum(c != 0 for c in die.up.den.coeffs()) == 2
    )
    if not repeats or die.up.den[period] > 0:
        if take == 1 and skip in (0, count - 1):
            work.spend(count**3, _WHAT)
            dice: list[Law] = [die] * count
            return reduce(lambda a, b: laws.extreme(a, b, highest=not skip), dice)
        raise NoClosedFormError.of("Keeping several dice that explode on more than their top face")
    work.spend(count**3 * take * (skip + 1) * period, _WHAT)
    weights, den = Series(die.up.num).weights()
    stopped = finite.from_coefficients(weights, 0, 1, den)
    again, stopped = 1 - stopped.mass(), stopped.normalized()

    @cache
    def total(n: int, skip: int, take: int) -> Law:
        if take == 0:
            return finite.point(0)
        parts = []
        for j in range(n):
            upper = max(0, min(take, j - skip))
            high = total(j, skip if upper else 0, upper).affine(1, period * upper)
            low = ranked_total(stopped, n - j, max(0, skip - j), take - upper)
            chance = comb(n, j) * again**j * (1 - again) ** (n - j) / (1 - again**n)
            parts.append((chance.as_integer_ratio(), laws.add(high, low)))
        return laws.add(laws.mix(parts), failures_before_success(again**n).affine(period * take, 0))

    return total(count, skip, take).affine(Fraction(1, die.scale), die.low * take)
