"""Each workload in icepool. Its dice, pools and evaluators cache their work between rows."""

from typing import Any

from icepool import Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, d, mean_time_to_absorb

from benchmarks import programs
from benchmarks.programs import JUMPS, Rows, chances


class _Wins(MultisetEvaluator[int, int]):
    """Sorted pairs that the attacker wins.

    Unlike `sort_pair`, it is right when the defender has more dice, and its state does not
    depend on the sizes of the pools, so every row shares one cache.
    """

    def initial_state(self, order: Order, *_: Any, **__: Any) -> tuple[int, int]:
        if order != Order.Descending:
            raise UnsupportedOrder
        return 0, 0

    def next_state(self, state: Any, _order: Order, _face: int, /, *counts: int) -> Any:
        (lead, wins), (attack, defense) = state, counts
        return lead + attack - defense, wins + (min(lead, defense) if lead > 0 else 0)

    def final_outcome(self, state: Any, *_: Any, **__: Any) -> Any:
        return state[1]


_WINS = _Wins()


def _wins(a: int, b: int) -> Any:
    return _WINS.evaluate(d(6).pool(a), d(6).pool(b))


def _total(count: int, die: Die[int]) -> Die[int]:
    """`count @ die` adds one die at a time too, but by recursion, which overflows at 1000."""
    total = die
    for _ in range(count - 1):
        total += die
    return total


def sums(size: int) -> Rows:
    for dice in range(1, size + 1):
        yield from chances(dice @ d(6), dice)


def many_dice(size: int) -> Rows:
    return chances(_total(size, d(6)))


def large_dice(size: int) -> Rows:
    return chances(size @ d(size))


def keep(size: int) -> Rows:
    for n in range(1, size + 1):
        for k in range(1, n + 1):
            yield from chances(d(10).highest(n, k), n, k)


def opend6(size: int) -> Rows:
    wild = d(6).explode(depth=programs.wild_depth(size)).reroll([1], depth="inf")
    return programs.opend6(size, d(6), wild, lambda n: d(6).lowest(n, n - 1))


def risk_rounds(size: int) -> Rows:
    return programs.risk_rounds(size, _wins)


def risk_battles(size: int) -> Rows:
    return programs.risk_battles(size, _wins)


def farkle(size: int) -> Rows:
    return programs.farkle(size, Die)


def matching(size: int) -> Rows:
    return chances(d(10).pool(size).largest_count())


def race(size: int) -> Rows:
    def turn(square: int) -> Any:
        if square >= size:
            return square
        return Die(
            [JUMPS.get(s, s) if s <= size else square for s in range(square + 1, square + 7)]
        )

    turns = mean_time_to_absorb(turn, 0)
    yield float(turns), str(turns)


def mixed_wins(size: int) -> Rows:
    pool = Pool({d(8): size, d(6): size})
    return chances(_WINS.evaluate(pool, pool))


def one_roll(size: int) -> Rows:
    return chances(size @ d(6))
