"""Each workload in dyce, but for the race: dyce cannot solve a chain that has cycles."""

from typing import Any

from dyce import H, P
from dyce.evaluation import explode_n
from dyce.p import survey_outcome_order_ascending, survey_outcome_order_descending

from benchmarks import programs
from benchmarks.programs import Rows, chances


def _pair_off(state: Any, face: int, count: int) -> tuple[int, int]:
    lead, wins = state
    if face % 2:
        return lead - count, wins + (min(lead, count) if lead > 0 else 0)
    return lead + count, wins


def _wins(attack: list[int], defense: list[int]) -> Any:
    """Survey both sides as one pool, with odd faces for the defender, who wins ties."""
    pool = P(*(2 * H(sides) for sides in attack), *(2 * H(sides) + 1 for sides in defense))
    return pool.survey(
        accumulate=_pair_off,
        initial=(0, 0),
        order=survey_outcome_order_descending,
        settle=lambda state: state[1],
    )


def sums(size: int) -> Rows:
    d6, total = H(6), H({0: 1})
    for dice in range(1, size + 1):
        total += d6
        yield from chances(total, dice)


def many_dice(size: int) -> Rows:
    return chances(size @ H(6))


def large_dice(size: int) -> Rows:
    return chances(size @ H(size))


def keep(size: int) -> Rows:
    for n in range(1, size + 1):
        pool = n @ P(10)
        for k in range(1, n + 1):
            yield from chances(pool.at(slice(-k, None)), n, k)


def opend6(size: int) -> Rows:
    exploded = explode_n(H(6), n=programs.wild_depth(size))
    wild = H({total: weight for total, weight in exploded.items() if total != 1})
    return programs.opend6(size, H(6), wild, lambda n: (n @ P(6)).at(slice(-1)))


def risk_rounds(size: int) -> Rows:
    return programs.risk_rounds(size, lambda a, b: _wins([6] * a, [6] * b))


def risk_battles(size: int) -> Rows:
    return programs.risk_battles(size, lambda a, b: _wins([6] * a, [6] * b))


def farkle(size: int) -> Rows:
    return programs.farkle(size, H)


def matching(size: int) -> Rows:
    def larger(most: int | None, _face: int, count: int) -> int:
        return max(most or 0, count)

    return chances((size @ P(10)).survey(accumulate=larger, order=survey_outcome_order_ascending))


def mixed_wins(size: int) -> Rows:
    return chances(_wins([8, 6] * size, [8, 6] * size))


def one_roll(size: int) -> Rows:
    return chances(size @ H(6))
