"""Run a user's SQL, and say what went wrong in the user's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

import duckdb

from pipeline.cli.rows import Rows
from pipeline.dataset.database import connect
from pipeline.errors import PipelineError

T = TypeVar("T")

_BATCH_ROWS = 10_000
_POLL_SECONDS = 0.1


@contextmanager
def query(sql: str, out: Path) -> Iterator[Rows]:
    """Yield the rows of the last statement. They are fetched as they are read."""
    with connect(out) as connection:
        try:
            if not connection.extract_statements(sql):
                raise PipelineError("The query is empty.", 'Try `pipeline sql "from catalog"`.')
            result = _interruptibly(connection, lambda: connection.execute(sql))
            batches = iter(
                lambda: _interruptibly(connection, lambda: result.fetchmany(_BATCH_ROWS)), []
            )
            # Most queries that fail do so here, before a header has been printed.
            first = next(batches, [])
            header = [column[0] for column in result.description]
            yield Rows(header, chain(first, chain.from_iterable(batches)))
        except duckdb.Error as error:
            raise PipelineError(str(error).strip(), _fix(error)) from error


def _interruptibly(connection: duckdb.DuckDBPyConnection, call: Callable[[], T]) -> T:
    """Wait in Python, where Ctrl-C is heard at once. Inside DuckDB it can go unheard."""
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(call)
        try:
            while not future.done():
                wait([future], _POLL_SECONDS)
        finally:
            while not future.done():
                connection.interrupt()
                wait([future], _POLL_SECONDS)
        return future.result()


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
