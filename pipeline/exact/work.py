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

_factor = 1
_spent = 0


def factor() -> int:
    """How many times larger than the default every limit is at present."""
    return _factor


def allowed(limit: Limit) -> int:
    return limit.size * _factor


def require(size: int, limit: Limit, what: str) -> None:
    """Refuse work whose size is over a limit."""
    if size > limit.size * _factor:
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
    global _spent
    _spent += steps
    if _spent > STEPS.size * _factor:
        require(_spent, STEPS, what)


def start_answer() -> None:
    global _spent
    _spent = 0


@contextmanager
def raised_limits(times: int) -> Iterator[None]:
    """Multiply every limit while the block runs."""
    global _factor
    if times < 1:
        raise PipelineError(f"The limits cannot be multiplied by {times}.", "Use 1 or more.")
    before, _factor = _factor, times
    try:
        yield
    finally:
        _factor = before
