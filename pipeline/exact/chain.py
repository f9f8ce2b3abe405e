"""Markov chains that end: where they stop, and after how many steps. Loops are solved exactly.

States are found from the start by a search with its own stack, and grouped into blocks that
can reach each other. Blocks are solved one at a time, in order; one with a loop through several
states is a linear system.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import gcd, lcm
from typing import Any

from pipeline.errors import LimitError, PipelineError
from pipeline.exact import finite, work
from pipeline.exact.finite import Finite, Ratio
from pipeline.exact.laws import OPPOSITES, Law

State = Hashable
Step = tuple[Sequence[State], Sequence[int], int]
"""The states that can follow, their weights, and the denominator. A state may repeat."""
_Block = list[State]
_Reward = Callable[[State], Ratio]

_WHAT = "This process"
_STEPS_FOR_A_STATE = 10


class Chain:
    """`step(state)` says what can follow a state, or None if the chain ends there."""

    def __init__(self, step: Callable[[Any], Step | None], show: Callable[[Any], str]) -> None:
        self._step, self._show = step, show
        self._steps: dict[State, Step | None] = {}
        self._values: dict[Hashable, dict[State, Ratio]] = {}
        self._endings: dict[State, Finite] = {}
        self._progress: dict[State, tuple[list[Fraction], Finite]] = {}
        self._asked: dict[tuple[str, Hashable], int] = {}

    def mean(self, start: State, payoff: Callable[[Any], Any]) -> Ratio:
        """The mean of a rational payoff of the final state.

        A backward pass serves one payoff for every start, and a forward pass one start for
        every payoff. Whichever of the two has been asked about more gets the pass.
        """
        values = self._values.get(payoff)
        if values is not None and start in values:
            return values[start]
        if start not in self._endings:
            for key in (("start", start), ("payoff", payoff)):
                self._asked[key] = self._asked.get(key, 0) + 1
            if self._asked["start", start] <= self._asked["payoff", payoff] + 2:
                return self._backward(start, payoff, payoff, None)[start]
        endings = self.endings(start)
        top, bottom = _weighted_sum(
            [payoff(state).as_integer_ratio() for state in endings.weights],
            list(endings.weights.values()),
        )
        return top, bottom * endings.den

    def mean_steps(self, start: State, payoff: Callable[[Any], Any] | None, order: int) -> Ratio:
        """The mean of steps^order * payoff, for order 1 or 2. No payoff is a payoff of 1.

        With M[k] for that mean, a step adds M[0] to M[1], and 2 M[1] - M[0] to M[2].
        """
        plain = self._backward(start, payoff, payoff, None).__getitem__ if payoff else _one
        first = self._backward(start, (payoff, 1), _nothing, plain)
        if order == 1:
            return first[start]

        def reward(state: State) -> Ratio:
            return _weighted_sum((first[state], plain(state)), (2, -1))

        return self._backward(start, (payoff, 2), _nothing, reward)[start]

    def endings(self, start: State) -> Finite:
        """The distribution of the final state."""
        if start not in self._endings:
            arriving: dict[State, Ratio] = {start: (1, 1)}
            trimmer = _Trimmer()
            for block in reversed(list(self._blocks(start, ()))):
                if self._steps[block[0]] is not None:
                    if arriving.get(block[0], (0, 1))[1].bit_length() > trimmer.bits:
                        arriving[block[0]] = trimmer.trim(arriving[block[0]])
                    self._pass_through(block, arriving)
            parts = [(ratio, finite.point(state)) for state, ratio in arriving.items()]
            self._endings[start] = finite.mix(parts)
        return self._endings[start]

    def chance_of_steps(self, start: State, relation: str, value: Any) -> Fraction:
        """The chance that the number of steps stands in this relation to a value."""
        fewer = self._ended_within(start, -(-value // 1) - 1)
        at_most = self._ended_within(start, value // 1)
        chances = {"<": fewer, "<=": at_most, "==": at_most - fewer}
        return chances[relation] if relation in chances else 1 - chances[OPPOSITES[relation]]

    def _ended_within(self, start: State, steps: int) -> Fraction:
        """The chance that the chain takes at most this many steps."""
        if start not in self._progress:
            for _ in self._blocks(start, ()):
                pass
            self._progress[start] = [], finite.point(start)
        ended, running = self._progress[start]
        while len(ended) <= steps and running.weights:
            done, running = self._advance(running)
            ended.append(done.mass() + (ended[-1] if ended else 0))
            self._progress[start] = ended, running
        return ended[min(steps, len(ended) - 1)] if steps >= 0 else Fraction(0)

    def steps_by_ending(self, start: State, kind: Callable[[Any], Hashable]) -> dict[Any, Law]:
        """For each kind of ending, the part of the distribution of steps that ends so.

        With loops, each is a rational series over det(1 - xQ), where Q holds the moves among
        running states. As many terms as there are states fix its numerator.
        """
        blocks = [block for block in self._blocks(start, ()) if self._steps[block[0]] is not None]
        loops = [block for block in blocks if self._loops(block)]
        length = sum(map(len, blocks)) + 1
        if loops:
            work.spend(length**3 // 10, _WHAT)
        parts: dict[Hashable, list[tuple[Ratio, Finite]]] = {}
        running = finite.point(start)
        for steps in range(length):
            done, running = self._advance(running)
            for ending, weight in done.map(kind).weights.items():
                parts.setdefault(ending, []).append(((weight, done.den), finite.point(steps)))
            if not running.weights:
                break
        heads = {ending: finite.mix(shares) for ending, shares in parts.items()}
        if not loops:
            return dict(heads)
        from pipeline.exact.loops import continued

        return continued(heads, length, [self._within(block) for block in loops])

    def _advance(self, states: Finite) -> tuple[Finite, Finite]:
        """Split off the states that have ended, and take one step from the others."""
        moving = [(w, step) for state, w in states.weights.items() if (step := self._steps[state])]
        den = lcm(*{step[2] for _, step in moving})
        moves = sum(len(step[0]) for _, step in moving)
        work.spend(_STEPS_FOR_A_STATE + moves * (1 + states.den.bit_length() // 2000), _WHAT)
        after = (
            (target, weight * (den // bottom) * share)
            for weight, (targets, shares, bottom) in moving
            for target, share in zip(targets, shares, strict=True)
        )
        done = states.where(lambda state: self._steps[state] is None)
        return done, finite.collect(after, states.den * den)

    def _blocks(self, start: State, known: Any) -> Iterator[_Block]:
        """Tarjan's search. A block comes after every block that it can reach."""
        steps, room = self._steps, work.allowed(work.STATES)
        order: dict[State, int] = {}
        path: _Block = []
        frames: list[list[Any]] = [[None, iter((start,)), 0]]
        closed = room + 1
        while frames:
            frame = frames[-1]
            for state in frame[1]:
                if state in known:
                    continue
                seen = order.get(state)
                if seen is not None:
                    frame[2] = min(frame[2], seen)
                    continue
                if len(order) >= room:
                    raise self._too_many(state, room)
                if state not in steps:
                    steps[state] = self._step(state)
                step = steps[state]
                if step is None:
                    order[state] = closed
                    yield [state]
                    continue
                work.spend(_STEPS_FOR_A_STATE + len(step[0]), _WHAT)
                order[state] = len(path)
                frames.append([state, iter(step[0]), len(path)])
                path.append(state)
                break
            else:
                state, _, lowest = frames.pop()
                if not frames:
                    return
                if lowest < order[state]:
                    frames[-1][2] = min(frames[-1][2], lowest)
                    continue
                block = path[lowest:]
                del path[lowest:]
                order.update(zip(block, repeat(closed)))
                if len(block) > 1 or state in self._moves(state)[0]:
                    self._require_exit(block)
                yield block

    def _too_many(self, state: State, room: int) -> LimitError:
        return LimitError(
            f"{_WHAT} is over the limit of {room:,} {work.STATES.unit}. "
            f"It reaches {self._show(state)}, and may never end.",
            "Check `until`, and cap the fields that can grow. `--limit N` raises the limit.",
        )

    def _moves(self, state: State) -> Step:
        step = self._steps[state]
        assert step is not None
        return step

    def _require_exit(self, block: _Block) -> None:
        inside = set(block)
        for state in block:
            if not inside.issuperset(self._moves(state)[0]):
                return
        raise PipelineError(
            f"This process may never end: from {self._show(block[0])}, `until` can never hold.",
            "Change `until` or `next` so that every state that can be reached has a way out.",
        )

    def _loops(self, block: _Block) -> bool:
        return len(block) > 1 or block[0] in self._moves(block[0])[0]

    def _within(self, block: _Block) -> list[tuple[dict[int, int], int]]:
        """For each state, its weights toward the block's own states, and its denominator."""
        index = {state: i for i, state in enumerate(block)}
        rows = []
        for state in block:
            targets, weights, den = self._moves(state)
            row: dict[int, int] = {}
            for target, weight in zip(targets, weights, strict=True):
                if target in index:
                    row[index[target]] = row.get(index[target], 0) + weight
            rows.append((row, den))
        return rows

    def _backward(
        self, start: State, name: Hashable, payoff: Callable[[Any], Any], reward: _Reward | None
    ) -> dict[State, Ratio]:
        """Each state's mean of the final payoff, plus the reward of every state on the way."""
        values = self._values.setdefault(name, {})
        steps, size, trimmer = self._steps, 0, _Trimmer()
        for block in self._blocks(start, values):
            state = block[0]
            step = steps[state]
            if step is None:
                values[state] = payoff(state).as_integer_ratio()
                continue
            targets, weights, den = step
            if len(block) == 1 and reward is None and state not in targets:
                top, bottom = _weighted_sum([values[target] for target in targets], weights)
                values[state] = top, bottom * den
            else:
                self._solve(block, values, reward)
            bits = values[state][1].bit_length()
            if bits > trimmer.bits:
                values[state] = trimmer.trim(values[state])
            size += bits * len(block)
            if size > 8 * work.BYTES.size:
                work.require(size // 8, work.BYTES, _WHAT)
        return values

    def _solve(self, block: _Block, values: dict[State, Ratio], reward: _Reward | None) -> None:
        """Solve den * v = weights . v + known for the states of a block."""
        known = []
        for state in block:
            targets, weights, den = self._moves(state)
            parts = [*(values.get(t, (0, 1)) for t in targets), reward(state) if reward else (0, 1)]
            known.append(_weighted_sum(parts, (*weights, den)))
        values.update(zip(block, _solve(self._within(block), known, flipped=False), strict=True))

    def _pass_through(self, block: _Block, arriving: dict[State, Ratio]) -> None:
        """Move all chance that arrives in a block on to the states outside it."""
        entering = [arriving.pop(state, (0, 1)) for state in block]
        if self._loops(block):
            shares = _solve(self._within(block), entering, flipped=True)
        else:
            shares = [(entering[0][0], entering[0][1] * self._moves(block[0])[2])]
        inside = set(block)
        for state, share in zip(block, shares, strict=True):
            targets, weights, _ = self._moves(state)
            work.spend(len(targets) * (1 + share[1].bit_length() // 2000), _WHAT)
            for target, weight in zip(targets, weights, strict=True):
                if target not in inside:
                    arriving[target] = _weighted_sum(
                        (arriving.get(target, (0, 1)), share), (1, weight)
                    )


def _one(_: State) -> Ratio:
    return 1, 1


def _nothing(_: State) -> int:
    return 0


class _Trimmer:
    """Reduces ratios longer than `bits` for as long as that pays, and otherwise backs off."""

    def __init__(self) -> None:
        self.bits = 128

    def trim(self, ratio: Ratio) -> Ratio:
        common = gcd(*ratio)
        top, bottom = ratio[0] // common, ratio[1] // common
        self.bits = max(self.bits, 2 * bottom.bit_length())
        return top, bottom


def _solve(
    rows: list[tuple[dict[int, int], int]], known: list[Ratio], *, flipped: bool
) -> list[Ratio]:
    if len(rows) == 1:
        (row, den), (top, bottom) = rows[0], known[0]
        return [(top, bottom * (den - row.get(0, 0)))]
    from pipeline.exact.loops import solve

    return solve(rows, known, flipped=flipped)


def _weighted_sum(ratios: Sequence[Ratio], weights: Sequence[int]) -> Ratio:
    """Nothing is reduced. Neighboring states' denominators differ by short factors, so each
    gcd here ends after a few steps, where reducing would take a long one."""
    top, bottom = 0, 1
    for (other_top, other), weight in zip(ratios, weights, strict=True):
        if not other_top:
            continue
        if other == bottom:
            top += other_top * weight
        elif not top:
            top, bottom = other_top * weight, other
        else:
            common = gcd(bottom, other)
            mine = other // common
            top = top * mine + other_top * (weight * (bottom // common))
            bottom *= mine
    return top, bottom
