"""Power series that are ratios of polynomials: finite descriptions of endless sequences."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from flint import fmpq, fmpq_poly

from pipeline.exact import work
from pipeline.exact.finite import Ratio

_WHAT = "This roll without an upper bound"
_ONE = fmpq_poly([1])


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _bits(poly: fmpq_poly) -> int:
    return int(poly.numer().height_bits()) + int(poly.denom().bit_length())


def _charge(length: int, bits: int, effort: int = 1) -> None:
    work.require_distribution(length, bits, _WHAT)
    work.spend(20 + length * effort * (1 + bits // 200), _WHAT)


def _reverse(poly: fmpq_poly, length: int) -> fmpq_poly:
    """x^(length-1) * poly(1/x)."""
    return fmpq_poly(poly.coeffs()[::-1]).left_shift(length - poly.length())


def _spread(poly: fmpq_poly, times: int) -> fmpq_poly:
    return fmpq_poly(poly.numer().inflate(times)) / poly.denom()


def _divide(top: fmpq_poly, bottom: fmpq_poly, length: int) -> fmpq_poly:
    """The first terms of top / bottom, by Newton's iteration. bottom(0) must be 1."""
    inverse, known = _ONE, 1
    while known < length:
        # The terms grow steadily, so those in hand predict the size of the whole.
        if known >= 256:
            work.require_distribution(length, _bits(inverse) * length // known // 2, _WHAT)
        known = min(2 * known, length)
        inverse = inverse.mul_low(2 - bottom.mul_low(inverse, known), known)
    _charge(length, _bits(inverse), 2)
    return top.mul_low(inverse, length)


class Series:
    """The sequence of coefficients of num / den, in lowest terms, with den(0) = 1."""

    __slots__ = ("_below", "_below_den", "_total", "den", "num")

    def __init__(self, num: fmpq_poly, den: fmpq_poly = _ONE, *, lowest: bool = False) -> None:
        if not lowest and den.degree() > 0:
            _charge(num.length() + den.length(), _bits(num), 4)
            common = num.gcd(den)
            if not common.is_one():
                num, den = num // common, den // common
        self.num, self.den = (num, den) if den[0] == 1 else (num / den[0], den / den[0])
        self._below, self._below_den = [0], 1
        self._total: Fraction | None = None

    @staticmethod
    def of(weights: Sequence[int], den: int = 1) -> Series:
        return Series(fmpq_poly(list(weights)) / den)

    @property
    def is_zero(self) -> bool:
        return bool(self.num.is_zero())

    @property
    def is_finite(self) -> bool:
        return bool(self.den.degree() == 0)

    @property
    def order(self) -> int:
        """Every term from this index on follows from as many terms before it."""
        return int(max(self.num.length(), self.den.degree()))

    def __add__(self, other: Series) -> Series:
        if self.is_zero or other.is_zero:
            return other if self.is_zero else self
        common = self.den.gcd(other.den)
        mine, theirs = self.den // common, other.den // common
        return Series(self.num * theirs + other.num * mine, self.den * theirs)

    def __mul__(self, other: Series) -> Series:
        return Series(self.num * other.num, self.den * other.den)

    def __pow__(self, count: int) -> Series:
        _charge(self.order * count, (_bits(self.num) + _bits(self.den)) * count, 20)
        return Series(self.num**count, self.den**count, lowest=True)

    def scaled(self, top: int, bottom: int) -> Series:
        if self.is_zero or top == bottom:
            return self
        return Series(self.num * fmpq(top, bottom), self.den, lowest=top != 0)

    def repeated(self) -> Series:
        """1 + s + s^2 + ..."""
        return Series(self.den, self.den - self.num)

    def delayed(self, places: int) -> Series:
        """The sequence with zeros put before it."""
        if self.is_zero or not places:
            return self
        _charge(places, 1)
        return Series(self.num.left_shift(places), self.den, lowest=True)

    def spread(self, times: int) -> Series:
        """Term i moves to index i * times."""
        if times == 1 or self.is_zero:
            return self
        _charge(self.order * times, 64)
        return Series(_spread(self.num, times), _spread(self.den, times), lowest=True)

    def head(self, length: int) -> Series:
        """The first terms alone."""
        if self.is_finite or length <= 0:
            return Series(self.num.truncate(max(0, min(length, self.num.length()))))
        work.require(length, work.OUTCOMES, _WHAT)
        return Series(_divide(self.num, self.den, length))

    def tail(self, start: int) -> Series:
        """The sequence without its first terms."""
        if self.is_zero or not start:
            return self
        rest = self.num - self.head(start).num * self.den
        return Series(rest.right_shift(min(start, rest.length())), self.den)

    def reversed(self, length: int) -> Series:
        """The first terms, last first."""
        head = self.head(length)
        if head.is_zero:
            return head
        _charge(length, 1)
        return Series(_reverse(head.num, length))

    def first_index(self) -> int:
        return next(i for i in range(self.num.length()) if self.num[i] != 0)

    def weights(self) -> tuple[list[int], int]:
        """The terms of a finite sequence, over one denominator."""
        return [int(c) for c in self.num.numer().coeffs()], int(self.num.denom())

    def total(self) -> Fraction:
        if self._total is None:
            self._total = _fraction(self.num(1) / self.den(1))
        return self._total

    def before(self, index: int) -> Ratio:
        """The sum of the terms before an index."""
        if self.is_finite:
            index = min(index, self.num.length())
        below, den = self.running(index)
        return below[max(index, 0)], den

    def running(self, index: int) -> tuple[list[int], int]:
        """The sums of the terms before each index, at least to this one, over one denominator."""
        if index >= len(self._below):
            length = max(index + 1, 2 * len(self._below))
            weights, self._below_den = self.head(length).weights()
            weights += [0] * (length - len(weights))
            self._below = list(accumulate(weights, initial=0))
        return self._below, self._below_den

    def moment(self, order: int) -> Fraction:
        """The sum of index^order * term: apply x d/dx that often, and set x = 1."""
        num = self.num
        for done in range(order):
            _charge(num.length(), _bits(num), 10)
            slope = num.derivative() * self.den - (done + 1) * num * self.den.derivative()
            num = slope.left_shift(1)
        return _fraction(num(1) / self.den(1) ** (order + 1))

    def running_total(self) -> Series:
        """Term i becomes the sum of the terms before i."""
        return Series(self.num.left_shift(1), self.den * fmpq_poly([1, -1]))

    def remaining_total(self) -> Series:
        """Term i becomes the sum of the terms after i."""
        rest = self.den * fmpq(*self.total().as_integer_ratio()) - self.num
        return Series(rest // fmpq_poly([1, -1]), self.den)

    def of_series(self, inner: Series) -> Series:
        """self(inner(x)): the total of a random number of dice."""
        degree = max(self.num.degree(), self.den.degree())
        _charge(degree * inner.order, _bits(self.den) + degree * _bits(inner.num), 1 + degree)
        top = bottom = fmpq_poly([])
        scale = _ONE
        for i in range(degree, -1, -1):
            top = top * inner.num + scale * self.num[i]
            bottom = bottom * inner.num + scale * self.den[i]
            scale *= inner.den
        return Series(top, bottom)

    def every(self, step: int) -> list[Series]:
        """For each remainder r, the terms at r, r + step, r + 2 step, ..."""
        den = _ONE
        for factor, times in self.den.factor_squarefree()[1]:
            degree = factor.degree()
            sums = _power_sums(factor, degree * step)
            den = _lcm(den, _with_power_sums(sums[step - 1 :: step]) ** times)
        length = den.degree() + self.order // step + 2
        terms = self.head(length * step).num.coeffs()
        _charge(step * length, _bits(den), 4)
        return [Series(fmpq_poly(terms[r::step]).mul_low(den, length), den) for r in range(step)]

    def termwise(self, other: Series) -> Series:
        """The product term by term.

        Its ratios of growth are the products of those of the two sequences. That fixes a
        denominator, and enough exact terms then fix the numerator.
        """
        den = _ONE
        for mine, times in self.den.factor_squarefree()[1]:
            for theirs, other_times in other.den.factor_squarefree()[1]:
                den = _lcm(den, _product_of_ratios(mine, theirs) ** (times + other_times - 1))
        length = den.degree() + max(self.order, other.order) + 1
        a, b = self.head(length).num, other.head(length).num
        products = [x * y for x, y in zip(a.numer().coeffs(), b.numer().coeffs(), strict=False)]
        terms = fmpq_poly(products) / (a.denom() * b.denom())
        return Series(terms.mul_low(den, length), den)

    def shifts(self) -> list[tuple[Series, Series]]:
        """Pairs (u, v) such that term[i + j] is the sum of u[i] * v[j] over the pairs.

        v is the sequence from index k on, for each k below `order`. u gives the share of that
        v in the sequence from index i on.
        """
        order = self.order
        return [
            (Series(self.den.truncate(order - k).left_shift(k), self.den), self.tail(k))
            for k in range(order)
        ]

    def minus(self, other: Series) -> tuple[Series, Series]:
        """The sequences for i - j >= 0 and for i - j < 0 (from -1 downward), over all pairs.

        self(x) * other(1/x) has the poles of self outside the unit circle and those of other
        inside it, so one extended gcd splits it into its two halves.
        """
        if self.is_zero or other.is_zero:
            return ZERO, ZERO
        degree = max(other.num.degree(), other.den.degree())
        top, inner = self.num * _reverse(other.num, degree + 1), _reverse(other.den, degree + 1)
        size = min(degree, self.den.degree())
        _charge(degree + self.order, size * (_bits(inner) + _bits(self.den)) // 8, 1 + size // 4)
        _, inverse, _ = (self.den % inner).xgcd(inner) if degree else (0, fmpq_poly([]), 0)
        low = (top % inner) * inverse % inner
        high = (top - low * self.den) // inner
        return Series(high, self.den), Series(_reverse(low, degree), other.den)


ZERO = Series(fmpq_poly([]))


def _lcm(a: fmpq_poly, b: fmpq_poly) -> fmpq_poly:
    return a * (b // a.gcd(b))


def _power_sums(den: fmpq_poly, count: int) -> list[fmpq]:
    """For den = the product of (1 - r x), the sums of r, r^2, ... r^count."""
    work.require(count, work.OUTCOMES, _WHAT)
    den = den / den[0]
    sums = _divide(-den.derivative(), den, count)
    return [sums[i] for i in range(count)]


def _with_power_sums(sums: Sequence[fmpq]) -> fmpq_poly:
    """The product of (1 - r x) over the distinct r that have these power sums (Newton)."""
    present = [(i, value) for i, value in enumerate(sums, 1) if value != 0]
    work.spend(len(present) ** 2 * (1 + len(sums) // 50), _WHAT)
    terms = [fmpq(1)]
    for k in range(1, len(sums) + 1):
        known = (value * terms[k - i] for i, value in present if i <= k and terms[k - i] != 0)
        terms.append(-sum(known, fmpq(0)) / k)
    poly = fmpq_poly(terms)
    return poly // poly.gcd(poly.derivative())


def _product_of_ratios(a: fmpq_poly, b: fmpq_poly) -> fmpq_poly:
    degree = a.degree() * b.degree()
    pairs = zip(_power_sums(a, degree), _power_sums(b, degree), strict=True)
    return _with_power_sums([x * y for x, y in pairs])
