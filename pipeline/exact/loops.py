"""The linear algebra of a block of states that can all reach each other.

A block is a list of rows: each state's weights toward the others by index, and its denominator.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_mat

from pipeline.exact import finite, work
from pipeline.exact.finite import Finite, Ratio
from pipeline.exact.laws import Law
from pipeline.exact.series import Series
from pipeline.exact.unbounded import Unbounded

Rows = Sequence[tuple[Mapping[int, int], int]]


def solve(rows: Rows, known: Sequence[Ratio], *, flipped: bool) -> list[Ratio]:
    """Solve (D - W) v = known, or the same with the matrix transposed."""
    size = len(rows)
    work.spend(size**3 // 200, f"A loop through {size:,} states of this process")
    matrix = fmpz_mat(size, size)
    for i, (row, den) in enumerate(rows):
        matrix[i, i] = den
        for j, weight in row.items():
            matrix[i, j] -= weight
    bottom = lcm(*{den for _, den in known})
    column = fmpz_mat(size, 1, [top * (bottom // den) for top, den in known])
    solution: Any = (matrix.transpose() if flipped else matrix).solve(column)
    tops, den = solution.numer_denom()
    bottom *= int(den)
    return [(int(top), bottom) for top in tops.entries()]


def continued(heads: Mapping[Any, Finite], length: int, blocks: Sequence[Rows]) -> dict[Any, Law]:
    """Each distribution of steps whole, from its first `length` terms."""
    den = fmpq_poly([1])
    for rows in blocks:
        work.spend(len(rows) ** 4 // 500, f"A loop through {len(rows):,} states of this process")
        scale = lcm(*(bottom for _, bottom in rows))
        matrix = fmpz_mat(
            [[row.get(j, 0) * (scale // bottom) for j in range(len(rows))] for row, bottom in rows]
        )
        terms = reversed(matrix.charpoly().coeffs())
        den *= fmpq_poly([fmpq(term, scale**i) for i, term in enumerate(terms)])
    wholes = {}
    for ending, head in heads.items():
        first = Series.of(finite.coefficients(head, 1), head.den).delayed(head.low)
        wholes[ending] = Unbounded(0, Series(first.num.mul_low(den, length), den)).settled()
    return wholes
