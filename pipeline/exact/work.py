"""The limits on work. Costs are estimated and charged before the work starts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pipeline.errors import LimitError, PipelineError


class Limit(NamedTuple):
    size: int
    unit: str


STEPS = Limit(60_000_000, "steps for one answer")
OUTCOMES = Limit(2_000_000, "outcomes in one roll")
BYTES = Limit(200_000_000, "bytes for one distribution")
DIGITS = Limit(100_000, "digits in one number")
STATES = Limit(300_000, "states in one process")
ROWS = Limit(5_000_000, "rows in one table")


class _Meter:
    factor = 1
    spent = 0


_meter = _Meter()


def factor() -> int:
    """How many times larger than the default every limit is at present."""
    return _meter.factor


def allowed(limit: Limit) -> int:
    return limit.size * _meter.factor


def require(size: int, limit: Limit, what: str) -> None:
    """Refuse work whose size is over a limit."""
    if size > limit.size * _meter.factor:
        about = f"{size:,}" if size < 10**15 else f"10^{int(math.log10(size))}"
        raise LimitError(
            f"{what} is over the limit of {allowed(limit):,} {limit.unit}: it needs about {about}.",
            "Ask for less, or multiply every limit by N with `--limit N`.",
        )


def require_distribution(outcomes: int, bits: int, what: str) -> None:
    """Refuse a distribution with this many outcomes, each with a weight of this many bits."""
    require(outcomes, OUTCOMES, what)
    require_bits(bits, what)
    require(outcomes * bits // 8, BYTES, what)


def require_bits(bits: int, what: str) -> None:
    require(bits * 3 // 10, DIGITS, what)


def spend(steps: int, what: str) -> None:
    """Charge the answer in hand. A step is about one operation on small numbers."""
    _meter.spent += steps
    if _meter.spent > STEPS.size * _meter.factor:
        require(_meter.spent, STEPS, what)


def share_spent() -> float:
    return _meter.spent / allowed(STEPS)


def start_answer() -> None:
    _meter.spent = 0


@contextmanager
def trial(steps: int) -> Iterator[None]:
    """Try something with only this many steps, which do not count toward the answer."""
    before, _meter.spent = _meter.spent, max(_meter.spent, allowed(STEPS) - steps)
    try:
        yield
    finally:
        _meter.spent = before


@contextmanager
def raised_limits(times: int) -> Iterator[None]:
    """Multiply every limit while the block runs."""
    if times < 1:
        raise PipelineError(f"The limits cannot be multiplied by {times}.", "Use 1 or more.")
    before, _meter.factor = _meter.factor, times
    try:
        yield
    finally:
        _meter.factor = before
