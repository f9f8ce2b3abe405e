"""Tables whose columns are chosen by name from the fields that a kind supplies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pipeline.errors import PipelineError, did_you_mean
from pipeline.spec.spec import Spec
from pipeline.tables import dice
from pipeline.tables.cells import to_arrow
from pipeline.tables.table import Column, ColumnType, Table


def list_keys(spec: Spec, types: Mapping[str, ColumnType]) -> list[dict[str, Any]]:
    """The keys of each row. The spec must have these keys, of these types, and no other."""
    listing = dice.compute(replace(spec, columns={}))
    if {key.name: key.type for key in listing.keys} != types:
        wanted = " and ".join(f"`{name}` ({kind})" for name, kind in types.items())
        message = f"A spec of kind `{spec.kind}` has other keys than these."
        raise PipelineError(message, f"Under `vary`, write only {wanted}.", spec.place)
    rows: list[dict[str, Any]] = listing.data.to_pylist()
    return rows


def choose_fields(
    spec: Spec, types: Mapping[str, ColumnType], rows: Sequence[Mapping[str, Any]]
) -> Table:
    """The spec's keys, then the field that each column names. A `p_` field is a probability."""
    columns = [Column(name, types[name], key.about, is_key=True) for name, key in spec.vary.items()]
    fields = list(spec.vary)
    for name, column in spec.columns.items():
        if (field := column.value.text.strip()) not in types:
            fix = did_you_mean(field, types) or f"Use one of: {', '.join(types)}."
            message = f"The kind `{spec.kind}` has no field `{field}`."
            raise PipelineError(message, fix, column.place)
        is_chance = field.startswith("p_")
        columns.append(
            Column(name, types[field], column.about, False, is_chance, column.sums_to_one)
        )
        fields.append(field)
    values = [[row[field] for row in rows] for field in fields]
    return Table(spec.name, tuple(columns), to_arrow(columns, values))
