"""CSV files, byte for byte the same on every platform and with every library version."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from pipeline.dataset.csv_cells import text_cell
from pipeline.tables.table import Column

_BATCH_ROWS = 10_000


def write_csv(columns: tuple[Column, ...], data: pa.Table, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(csv_chunks(columns, data))


def csv_chunks(columns: tuple[Column, ...], data: pa.Table) -> Iterator[bytes]:
    """Yield the file in pieces of whole lines, so that memory does not grow with the table."""
    yield (",".join(map(text_cell, data.column_names)) + "\n").encode()
    writers = [_writer(column) for column in columns for _ in column.fields()]
    for batch in data.to_batches(_BATCH_ROWS):
        cells = [
            ["" if value is None else write(value) for value in array.to_pylist()]
            for write, array in zip(writers, batch.columns, strict=True)
        ]
        # Readers skip a blank line, which is what a lone empty cell would be.
        lines = (",".join(row) or '""' for row in zip(*cells, strict=True))
        yield "".join(line + "\n" for line in lines).encode()


def _writer(column: Column) -> Callable[[Any], str]:
    if column.type == "boolean":
        return {True: "true", False: "false"}.__getitem__
    return text_cell if column.type == "text" else str
