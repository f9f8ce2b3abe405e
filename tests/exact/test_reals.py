import math
from decimal import Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.errors import PipelineError
from pipeline.exact.reals import log10, power

HALF = Fraction(1, 2)
PRECISE = Context(prec=60)


@given(st.integers(1, 10**12))
def test_floats_are_correctly_rounded(n):
    assert float(power(n, HALF)) == float(PRECISE.sqrt(Decimal(n)))
    assert float(log10(n)) == float(PRECISE.log10(Decimal(n)))


@given(st.integers(1, 10**6))
def test_the_ceiling_of_a_logarithm_agrees_with_whole_numbers(measure):
    assert math.ceil(5 * log10(measure)) == next(v for v in range(99) if measure**5 <= 10**v)


def test_a_logarithm_just_short_of_whole():
    assert math.floor(log10(10**60 - 1)) == 59


def test_rational_results_are_exact():
    assert power(Fraction(9, 4), HALF) == Fraction(3, 2)
    assert power(power(2, HALF), 2) == 2
    assert power(8, HALF) / power(2, HALF) == 2
    assert log10(2) + log10(5) == 1
    assert log10(8) / log10(2) == 3


def test_a_tie_that_bounds_cannot_show_is_refused():
    root = power(2, HALF)
    with pytest.raises(PipelineError, match="too close to call"):
        math.floor((root + 1) * (root - 1))
