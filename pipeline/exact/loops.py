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

_DENSE_STATES = 200
_FEW_LINKS = 40


def solve(rows: Rows, known: Sequence[Ratio], *, flipped: bool) -> list[Ratio]:
    """Solve (D - W) v = known, or the same with the matrix transposed."""
    equations: dict[int, dict[int, Any]] = {i: {i: den} for i, (_, den) in enumerate(rows)}
    for i, (row, _) in enumerate(rows):
        for j, weight in row.items():
            equation, unknown = (equations[j], i) if flipped else (equations[i], j)
            equation[unknown] = equation.get(unknown, 0) - weight
    if len(rows) <= _DENSE_STATES:
        return _dense(list(equations.values()), known)
    sides = dict(enumerate(fmpq(*ratio) for ratio in known))
    removed = _eliminate(equations, sides)
    index = {i: at for at, i in enumerate(equations)}
    whole, right = [], []
    for i, equation in equations.items():
        scale = lcm(*(int(fmpq(x).q) for x in equation.values()))
        whole.append({index[j]: int(fmpq(x * scale).p) for j, x in equation.items()})
        right.append((int(sides[i].p) * scale, int(sides[i].q)))
    values = {i: fmpq(*ratio) for i, ratio in zip(index, _dense(whole, right), strict=True)}
    for i, equation in reversed(removed):
        values[i] = sides[i] - sum((x * values[j] for j, x in equation.items()), fmpq(0))
    return [(int(values[i].p), int(values[i].q)) for i in range(len(rows))]


def _eliminate(
    equations: dict[int, dict[int, Any]], sides: dict[int, fmpq]
) -> list[tuple[int, dict[int, Any]]]:
    """Take out the unknowns with few links, as along a track, and return their equations.

    Every state has a way out of the block, so no pivot is ever 0.
    """
    users: dict[int, set[int]] = {i: set() for i in equations}
    for i, equation in equations.items():
        for j in equation:
            users[j].add(i)
    removed = []
    for i in list(equations):
        if len(equations) == 1 or (len(users[i]) - 1) * (len(equations[i]) - 1) > _FEW_LINKS:
            continue
        pivot = fmpq(equations[i].pop(i))
        own = {j: x / pivot for j, x in equations.pop(i).items()}
        sides[i] /= pivot
        work.spend(len(users[i]) * len(own) * (5 + pivot.height_bits() // 50), "This loop")
        for j in own:
            users[j].discard(i)
        for user in users.pop(i) - {i}:
            equation = equations[user]
            times = equation.pop(i)
            sides[user] -= times * sides[i]
            for j, x in own.items():
                equation[j] = equation.get(j, 0) - times * x
                users[j].add(user)
        removed.append((i, own))
    return removed


def _dense(equations: Sequence[Mapping[int, int]], known: Sequence[Ratio]) -> list[Ratio]:
    size = len(equations)
    work.spend(size**3 // 200, f"A loop through {size:,} states of this process")
    matrix = fmpz_mat(size, size)
    for i, equation in enumerate(equations):
        for j, times in equation.items():
            matrix[i, j] = times
    bottom = lcm(*{den for _, den in known})
    solution: Any = matrix.solve(fmpz_mat(size, 1, [top * (bottom // den) for top, den in known]))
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
