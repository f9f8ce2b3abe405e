"""Fractions as text in lowest terms, and as correctly rounded floats."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd, prod
from typing import Any

from pipeline.exact.reals import Inexact

_SMALL_PRIMES = prod(n for n in range(2, 128) if all(n % k for k in range(2, n)))
_PROBE_BITS = 60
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
    text = integer_text(top // common)
    return text if common == bottom else f"{text}/{bottom // common}"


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
        self.endings: dict[int, str | None] = {}

    def text(self, top: int) -> str:
        common = gcd(top, self.probe)
        if common not in self.endings:
            self.endings[common] = self._ending(common)
        ending = self.endings[common]
        if ending is None:
            return fraction_text(top, self.bottom)
        return integer_text(top // common) + ending

    def _ending(self, common: int) -> str | None:
        if not self.is_smooth or self.probe % gcd(common * self.radical, self.bottom):
            return None
        return "" if common == self.bottom else "/" + integer_text(self.bottom // common)


def floats_and_texts(numbers: Iterable[Any]) -> tuple[list[float], list[str | None]]:
    """Write out a column of ints, Fractions, inexact numbers and unreduced (top, bottom) pairs.

    An inexact number has no text. A run of pairs over one denominator shares the work.
    """
    floats: list[float] = []
    texts: list[str | None] = []
    current, run = 0, 0
    known: dict[int, tuple[float, str]] = {}
    shared: _Denominator | None = None
    for number in numbers:
        if type(number) is tuple:
            top, bottom = number
        elif isinstance(number, Inexact):
            floats.append(float(number))
            texts.append(None)
            continue
        else:
            top, bottom = number.as_integer_ratio()
        if bottom != current:
            current, run, known, shared = bottom, 0, {}, None
        cell = known.get(top)
        if cell is None:
            run += 1
            if run == 16 and bottom.bit_length() > _PROBE_BITS:
                shared = _Denominator(bottom)
            text = shared.text(top) if shared else fraction_text(top, bottom)
            cell = known[top] = (top / bottom, text)
        floats.append(cell[0])
        texts.append(cell[1])
    return floats, texts
