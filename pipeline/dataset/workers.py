"""Compute tables in other processes. A spec goes in and a table comes out: no file is shared."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

from pipeline.errors import PipelineError
from pipeline.exact import work
from pipeline.spec.spec import Spec
from pipeline.tables.kinds import compute_table
from pipeline.tables.table import Table

T = TypeVar("T")


def compute_tables(
    specs: Sequence[Spec], executor: Executor | None
) -> Iterator[tuple[Spec, Table | PipelineError]]:
    """Yield each table, or its error, as it is done. With no executor, work in this process."""
    if executor is None:
        yield from ((spec, _attempt(spec, work.factor())) for spec in specs)
        return
    try:
        pending = {executor.submit(_attempt, spec, work.factor()): spec for spec in specs}
        for future in as_completed(pending):
            yield pending.pop(future), future.result()
    except BrokenExecutor as error:
        raise PipelineError(
            "A worker process ended before its table was done, perhaps for lack of memory.",
            "Build with `--jobs 1`.",
        ) from error


@contextmanager
def local_executor(jobs: int | None, tasks: int) -> Iterator[Executor | None]:
    """Give a pool of `jobs` processes, by default one for each core. None if one would do."""
    workers = min(jobs or _cores(), tasks)
    if workers <= 1:
        yield None
        return
    # Forking is unsafe once Arrow, DuckDB or a progress bar has started a thread.
    with _Pool(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException:
            pool.abandon()
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Hide the caller's script from new workers, which would otherwise run it again."""
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            sys.modules["__main__"] = main

    def abandon(self) -> None:
        """End the workers without waiting for their tables."""
        for process in list(self._processes.values()):
            process.terminate()
        # While this end is open, the pool waits forever for the rest of a half-sent table.
        self._result_queue._writer.close()  # type: ignore[attr-defined]


def _attempt(spec: Spec, limit: int) -> Table | PipelineError:
    try:
        with work.raised_limits(limit):
            return compute_table(spec)
    except PipelineError as error:
        return error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker() -> None:
    sys.set_int_max_str_digits(0)
    # Ctrl-C reaches the whole process group, and the parent answers for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
