"""Choose a chart from a table's shape."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pipeline.tables.table import Column

MOST_LINES = 8
"""As many as there are colors that color-blind readers can tell apart."""
MOST_NUMBERED_LINES = 5
MOST_BARS_IN_A_GROUP = 3

Kind = Literal["bars", "lines", "heatmap"]


@dataclass(frozen=True)
class Shape:
    """The part that each key plays in a chart. A key with one value plays none."""

    kind: Kind
    x: str | None
    """The key along the bottom. None if no key varies."""
    series: str | None
    """The key that makes the lines, the bars in a group, or a heat map's rows."""
    fixed: tuple[str, ...]
    """The other keys that vary. Each must be held at one value."""


def is_numeric(column: Column) -> bool:
    return column.type in ("integer", "fraction")


def choose_shape(
    columns: Sequence[Column], counts: Mapping[str, int], value: Column, across: str | None = None
) -> Shape:
    """The chart of `value`, given how many values each key has. `across` chooses the x key."""
    varying = [c for c in columns if c.is_key and counts[c.name] > 1]
    if not varying:
        return Shape("bars", None, None, ())
    # Numbers make better axes than names, and long ranges than short ones. Later keys win ties.
    x, *rest = sorted(
        varying, key=lambda c: (c.name == across, c.name in value.sums_to_one, *_rank(c, counts))
    )[::-1]
    kind: Kind = "lines" if is_numeric(x) and x.name not in value.sums_to_one else "bars"
    series = None
    if rest and (kind == "lines" or rest[0].name in value.sums_to_one or not value.sums_to_one):
        series = rest[0]
        most_lines = MOST_NUMBERED_LINES if is_numeric(series) else MOST_LINES
        if counts[series.name] > (most_lines if kind == "lines" else MOST_BARS_IN_A_GROUP):
            kind = "heatmap"
    elif len(rest) == 1 and counts[rest[0].name] <= MOST_BARS_IN_A_GROUP:
        series = rest[0]
    fixed = tuple(c.name for c in varying if c not in (x, series))
    return Shape(kind, x.name, series.name if series else None, fixed)


def _rank(key: Column, counts: Mapping[str, int]) -> tuple[bool, int]:
    return is_numeric(key), counts[key.name]
