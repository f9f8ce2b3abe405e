"""Fractions as text in lowest terms, and as correctly rounded floats."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from math import gcd, prod
from operator import itemgetter, truediv
from typing import Any

from pipeline.exact.reals import Inexact

_SMALL_PRIMES = prod(n for n in range(2, 128) if all(n % k for k in range(2, n)))
_PROBE_BITS = 60
_LONG_RUN = 16
# Above these sizes FLINT prints and reduces faster than Python does. It also has no digit limit.
_LARGE_TEXT_BITS = 1200
_LARGE_GCD_BITS = 600


def integer_text(number: int) -> str:
    if number.bit_length() < _LARGE_TEXT_BITS:
        return str(int(number))
    from flint import fmpz

    return str(fmpz(number))


def fraction_text(top: int, bottom: int) -> str:
    """`5/12`, or `1` for a whole number. The denominator must be positive."""
    if bottom.bit_length() >= _LARGE_GCD_BITS:
        from flint import fmpq

        return str(fmpq(top, bottom))
    common = gcd(top, bottom)
    if common == bottom or top.bit_length() >= _LARGE_TEXT_BITS:
        return integer_text(top // common) + ("" if common == bottom else f"/{bottom // common}")
    return f"{top // common}/{bottom // common}"


class _Denominator:
    """Reduces many numerators over one denominator without a long gcd for each.

    A denominator of dice has only small primes. `probe` is a short divisor of it, and
    g = gcd(numerator, probe) is the whole gcd unless g uses up the probe's supply of a prime.
    """

    def __init__(self, bottom: int) -> None:
        self.bottom = bottom
        self.radical = gcd(bottom, _SMALL_PRIMES)
        self.probe = gcd(bottom, self.radical ** (_PROBE_BITS // self.radical.bit_length() + 1))
        self.is_smooth = pow(self.radical, bottom.bit_length(), bottom) == 0

    def texts(self, tops: Sequence[int]) -> list[str]:
        commons = list(map(gcd, tops, repeat(self.probe)))
        endings = {common: self._ending(common) for common in set(commons)}
        is_short = max(map(int.bit_length, tops)) < _LARGE_TEXT_BITS
        write = str if is_short else integer_text
        return [
            fraction_text(top, self.bottom) if ending is None else write(top // common) + ending
            for top, common, ending in zip(tops, commons, map(endings.get, commons), strict=True)
        ]

    def _ending(self, common: int) -> str | None:
        if not self.is_smooth or self.probe % gcd(common * self.radical, self.bottom):
            return None
        return "" if common == self.bottom else "/" + integer_text(self.bottom // common)


def floats_and_texts(column: Iterable[Any]) -> tuple[list[float], list[str | None]]:
    """Write out a column of ints, Fractions, inexact numbers and unreduced (top, bottom) pairs.

    An inexact number has no text. A run of pairs over one denominator shares the work.
    """
    floats: list[float] = []
    texts: list[str | None] = []
    numbers = list(column)
    pairs = numbers if {*map(type, numbers)} == {tuple} else map(_pair, numbers)
    for bottom, group in groupby(pairs, itemgetter(1)):
        tops = list(map(itemgetter(0), group))
        if bottom is None:
            floats += map(float, tops)
            texts += [None] * len(tops)
        elif len(tops) == 1:
            floats.append(tops[0] / bottom)
            texts.append(fraction_text(tops[0], bottom))
        else:
            distinct = list(set(tops))
            if len(distinct) >= _LONG_RUN and bottom.bit_length() > _PROBE_BITS:
                written = _Denominator(bottom).texts(distinct)
            else:
                written = [fraction_text(top, bottom) for top in distinct]
            floats += map(truediv, tops, repeat(bottom))
            texts += map(dict(zip(distinct, written, strict=True)).__getitem__, tops)
    return floats, texts


def _pair(number: Any) -> tuple[Any, Any]:
    if type(number) is tuple:
        return number
    return (number, None) if isinstance(number, Inexact) else number.as_integer_ratio()
