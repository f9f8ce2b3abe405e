"""The kinds of spec. Each is a module with `compute(spec)`, imported when it is first used."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from pipeline.errors import PipelineError, did_you_mean

if TYPE_CHECKING:
    from pipeline.spec.spec import Spec
    from pipeline.tables.table import Table

KINDS = {
    "dice": "pipeline.tables.dice",
    "farkle_throw": "pipeline.tables.farkle_throw",
}


def compute_table(spec: Spec) -> Table:
    """Compute every row of a spec, exactly."""
    if spec.kind not in KINDS:
        fix = did_you_mean(spec.kind, KINDS) or f"Use one of: {', '.join(KINDS)}."
        raise PipelineError(f"There is no kind `{spec.kind}`.", fix, spec.place)
    table: Table = import_module(KINDS[spec.kind]).compute(spec)
    return table
