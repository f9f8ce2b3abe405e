"""Run a user's SQL, and say what went wrong in the user's terms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import duckdb

from pipeline.cli.rows import Rows
from pipeline.dataset.database import connect
from pipeline.errors import PipelineError

_BATCH_ROWS = 10_000


@contextmanager
def query(sql: str, out: Path) -> Iterator[Rows]:
    """Yield the rows of the last statement. They are fetched as they are read."""
    with connect(out) as connection:
        try:
            if not connection.extract_statements(sql):
                raise PipelineError("The query is empty.", 'Try `pipeline sql "from catalog"`.')
            result = connection.execute(sql)
            batches = iter(lambda: result.fetchmany(_BATCH_ROWS), [])
            # Most queries that fail do so here, before a header has been printed.
            first = next(batches, [])
            header = [column[0] for column in result.description]
            yield Rows(header, chain(first, chain.from_iterable(batches)))
        except duckdb.Error as error:
            raise PipelineError(str(error).strip(), _fix(error)) from error
        except RuntimeError as error:
            # This is how DuckDB passes Ctrl-C on.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from error
            raise


def _fix(error: duckdb.Error) -> str:
    if isinstance(error, duckdb.PermissionException):
        return "A query reads the dataset only. To save its rows, add `--format csv > FILE`."
    if "read-only" in str(error):
        return "The dataset is read-only. Change a spec and run `pipeline build`."
    if isinstance(error, duckdb.CatalogException):
        return "`pipeline list` shows the tables."
    if isinstance(error, duckdb.BinderException):
        return '`pipeline sql "describe TABLE"` shows the columns of a table, and their types.'
    return ""
