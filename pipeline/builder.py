"""Decide which tables to compute, and bring an outputs folder up to date with its specs.

A build with nothing to do ends before the heavy libraries are imported.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.dataset.layout import DESCRIBING_TABLES
from pipeline.dataset.staging import staging
from pipeline.dataset.state import code_hash, hash_spec_files, read_state
from pipeline.dataset.summary import Summary
from pipeline.errors import CheckError, PipelineError, did_you_mean, raise_all

if TYPE_CHECKING:
    from pipeline.dataset.update import Update
    from pipeline.spec.project import Project
    from pipeline.spec.spec import Spec

__all__ = ["Progress", "Summary", "build"]

Progress = Callable[[str, int, int], None]


def build(
    specs: Path,
    out: Path,
    tables: Sequence[str] = (),
    *,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Compute what changed, run the suites, and write the dataset if all of them pass.

    With `tables`, the other tables stay as they are, unless their files need repair.
    `progress(table, done, total)` is called once with no table, then as each table is done.
    """
    if jobs is not None and jobs < 1:
        raise PipelineError(f"A build cannot run on {jobs} processes.", "Give `--jobs` 1 or more.")
    code = code_hash()
    with staging(out) as stage:
        state = read_state(out)
        known = set(state.owned).difference(DESCRIBING_TABLES)
        if (
            not force
            and state.summary
            and known >= {*tables}
            and state.is_current(code, specs, out)
        ):
            return state.summary

        from pipeline.dataset.update import Update
        from pipeline.spec.project import load_project

        # Hashed before they are loaded, so that an edit during the build is seen by the next.
        inputs = hash_spec_files(specs)
        project = load_project(specs)
        for read in (project.inputs, *(spec.inputs for spec in project.specs.values())):
            inputs = {**read, **inputs}
        raise_all(_unknown(name, project) for name in tables if name not in project.specs)

        update = Update(stage, state, code, force)
        stale = _plan(project, update, tables, force)
        _compute(stale, update, jobs, progress or (lambda *_: None))
        summary = update.finish(project, None if tables else inputs)
        return replace(summary, rebuilt=tuple(spec.name for spec in stale))


def _plan(project: Project, update: Update, tables: Sequence[str], force: bool) -> list[Spec]:
    """Keep the tables that need no work, and return the specs of the rest."""
    from pipeline.dataset.update import inputs_of

    others = update.owned.difference(tables, DESCRIBING_TABLES) if tables else set()
    stale = []
    for name in sorted({*(tables or project.specs), *others}):
        if name in others:
            keep = update.is_intact(name)
        else:
            keep = not force and update.is_fresh(name, inputs_of(project.specs[name]))
        if keep:
            update.keep(name)
        elif name in project.specs:
            stale.append(project.specs[name])
    return stale


def _compute(specs: Sequence[Spec], update: Update, jobs: int | None, progress: Progress) -> None:
    """Stage each table as it arrives, and report every table's errors at once."""
    from pipeline.dataset.workers import compute_tables, local_executor

    errors = {}
    if specs:
        progress("", 0, len(specs))
    with local_executor(jobs, len(specs)) as executor:
        for done, (spec, result) in enumerate(compute_tables(specs, executor), 1):
            if isinstance(result, PipelineError):
                errors[spec.name] = result
            else:
                try:
                    update.add(spec, result)
                except CheckError as error:
                    errors[spec.name] = error
            progress(spec.name, done, len(specs))
    raise_all(error for _, error in sorted(errors.items()))


def _unknown(table: str, project: Project) -> PipelineError:
    fix = did_you_mean(table, project.specs) or "Run `pipeline list` to see the tables."
    return PipelineError(f"There is no spec for a table `{table}` in {project.root}.", fix)
