"""Parquet files. Their bytes vary with the writer's version, so they are compared by content."""

from __future__ import annotations

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.dataset.package import Entry, key_fields
from pipeline.dataset.reading import damaged
from pipeline.errors import CheckError


def write_parquet(entry: Entry, data: pa.Table, path: Path) -> None:
    """Write the rows with their descriptions, and nothing that a new version would change."""
    metadata = {
        "table": entry.name,
        "title": entry.title,
        "about": entry.about,
        "keys": json.dumps(key_fields(entry.columns)),
        "columns": json.dumps(entry.descriptions()),
    }
    with path.open("wb") as file:
        pq.write_table(data.replace_schema_metadata(metadata), file, compression="zstd")


def read_parquet(path: Path) -> pa.Table:
    """Read a whole file. Unlike `pq.read_table`, this does not import pandas."""
    with path.open("rb") as file:
        try:
            return pq.ParquetFile(file).read(use_threads=False)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise damaged(path, error) from error


def same_parquet(first: Path, second: Path) -> bool:
    """Say whether two files hold the same rows, types and descriptions."""
    try:
        one, other = read_parquet(first), read_parquet(second)
    except CheckError:
        return False
    return bool(one.equals(other) and one.schema.metadata == other.schema.metadata)
