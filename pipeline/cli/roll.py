"""`pipeline roll`: roll an expression and show the dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from pipeline.cli.figures import Figure
from pipeline.cli.lets import definitions
from pipeline.cli.notes import note
from pipeline.cli.rows import Format, Row, Rows, print_rows
from pipeline.exact import work
from pipeline.language.definitions import Source
from pipeline.language.describe import describe
from pipeline.language.program import evaluating
from pipeline.language.roll_chance import Seeded
from pipeline.language.roll_dice import Throw, written
from pipeline.language.roller import Rolled, Roller

ALL_ROLLS = work.Limit(5_000_000, "dice and operations in all the rolls")
_LARGEST_JSON_INTEGER = 2**53


def roll(expression: str, lets: Sequence[str], seed: int | None, times: int, form: Format) -> None:
    """Print one row for each roll."""
    with evaluating():
        source = Source(expression)
        roller = Roller(definitions(lets), source)
        roller.check()
        rolls = _rolls(roller, Seeded(seed), times)
        # A refusal comes before anything is printed.
        first = next(rolls)
        note(f"Read as: {describe(roller.program.names.tree(source))}")
        for warning in roller.program.warnings:
            note(f"Warning: {warning}")
        rows = (_row(i, rolled, form) for i, rolled in enumerate(chain([first], rolls), 1))
        print_rows(Rows(("roll", "result", "dice"), rows), form)


def _rolls(roller: Roller, chance: Seeded, times: int) -> Iterator[Rolled]:
    """The rolls still to come are estimated to cost as little as the cheapest so far."""
    spent, cheapest = 0, work.allowed(ALL_ROLLS)
    for left in reversed(range(times)):
        rolled = roller.roll(chance)
        effort = max(rolled.effort, 1)
        spent, cheapest = spent + effort, min(cheapest, effort)
        work.require(spent + left * cheapest, ALL_ROLLS, "Rolling this so many times")
        yield rolled


def _row(number: int, rolled: Rolled, form: Format) -> Row:
    if form is Format.JSON:
        return number, _cell(rolled.value), [_described(throw) for throw in rolled.throws]
    return number, _cell(rolled.value), "; ".join(map(str, rolled.throws))


def _described(throw: Throw) -> dict[str, Any]:
    dice = [{"value": _cell(d.value), "kept": d.is_kept, "shown": str(d)} for d in throw.dice]
    return {"term": throw.label, "dice": dice}


def _cell(value: Any) -> object:
    """A number that JSON would round is written as text."""
    if isinstance(value, str) or (isinstance(value, int) and abs(value) <= _LARGEST_JSON_INTEGER):
        return value
    return Figure(written(value))
