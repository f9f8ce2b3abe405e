"""`pipeline site`: write the built dataset as a static site."""

from __future__ import annotations

from pathlib import Path

import typer

from pipeline.cli.notes import counted, note
from pipeline.dataset.package import read_dataset
from pipeline.errors import PipelineError
from pipeline.site.content import site_files
from pipeline.site.folder import write_folder
from pipeline.spec.encoding import decode
from pipeline.spec.files import Folder
from pipeline.spec.load import load_spec
from pipeline.spec.project import default_specs_dir


def site(folder: Path, specs: Path | None, out: Path) -> None:
    """Write the site. A table whose spec cannot be read is shown without it."""
    dataset = read_dataset(out)
    root = specs or default_specs_dir()
    texts = {entry.name: _spec_texts(root, entry.spec) for entry in dataset.odds_tables}
    write_folder(folder, dict(site_files(dataset, out, texts)))
    if missing := [name for name, text in texts.items() if not text]:
        note(
            f"The site shows no spec for {counted(len(missing), 'table')}, such as `{missing[0]}`: "
            f"none can be read in {root}. Name the specs folder with `--specs`."
        )
    typer.echo(f"Wrote a site of {counted(len(texts), 'table')}. Open {folder / 'index.html'}.")


def _spec_texts(root: Path, path: str) -> dict[str, str]:
    """The text of a spec, then of the shared files that it uses, by path."""
    try:
        spec = load_spec(root / path, root)
        used = [name for name in spec.inputs if name.lower().endswith((".yaml", ".yml"))]
        return {name: decode(Folder(root).read(name)) for name in (spec.path, *used)}
    except PipelineError:
        return {}
