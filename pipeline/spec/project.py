"""A folder of specs, with its name, version and sources."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from pipeline.errors import PipelineError, Place, did_you_mean, raise_all
from pipeline.spec.definitions import collecting, section
from pipeline.spec.document import Entries, Text, read_document
from pipeline.spec.files import Folder
from pipeline.spec.load import PROJECT_FILES, load_spec, table_name
from pipeline.spec.schema import DatasetModel, SourcesModel
from pipeline.spec.shapes import check_shape
from pipeline.spec.spec import Spec

_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Citation:
    """A publication that values were copied from."""

    id: str
    title: str
    author: str = ""
    year: str = ""
    url: str = ""
    note: str = ""


@dataclass(frozen=True)
class Project:
    """Every spec of a dataset, by name in alphabetical order."""

    root: Path
    name: str
    version: str
    sources: dict[str, Citation]
    """With no sources.yaml, each free-text `source` is both the id and the title."""
    specs: dict[str, Spec]
    title: str = ""
    about: str = ""
    license: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of dataset.yaml and sources.yaml, where they exist."""


def default_specs_dir() -> Path:
    """`./specs` if there is such a folder, or else the specs that come with the package."""
    local = Path("specs")
    return local if local.is_dir() else packaged_specs_dir()


def packaged_specs_dir() -> Path:
    """The shipped specs: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).resolve().parents[1]
    return package / "_specs" if (package / "_specs").is_dir() else package.parent / "specs"


def find_specs(root: Path) -> dict[str, Path]:
    """The file of each table, by name. Names that start with `_` or `.` are passed over."""
    if not root.is_dir():
        fix = "Give a folder of YAML specs with `--specs DIR`."
        raise PipelineError(f"There is no specs folder at {root}.", fix)
    found: dict[str, Path] = {}
    errors = []
    for path in sorted(root.rglob("*")):
        relative = path.relative_to(root)
        if (
            path.suffix.lower() not in _SUFFIXES
            or str(relative) in PROJECT_FILES
            or any(part.startswith(("_", ".")) for part in relative.parts)
        ):
            continue
        if (first := found.setdefault(table_name(path).casefold(), path)) != path:
            message = f"The table `{path.stem}` is already defined by {first}."
            errors.append(PipelineError(message, "Rename one file.", Place(str(path), 1, 1)))
    raise_all(errors)
    if not found:
        raise PipelineError(f"There are no specs in {root}.", "Add a file such as `my_table.yaml`.")
    return {table_name(path): path for path in sorted(found.values(), key=table_name)}


def load_project(specs_dir: Path | str) -> Project:
    """Load and check every spec in a folder. All errors come at once."""
    root = Path(specs_dir)
    paths = find_specs(root)
    folder = Folder(root)
    errors: list[PipelineError] = []
    dataset, sources, specs = DatasetModel(), None, {}
    with collecting(errors):
        dataset = _read_dataset(folder, errors)
    with collecting(errors):
        sources = _read_sources(folder, errors)
    for name, path in paths.items():
        with collecting(errors):
            specs[name] = load_spec(path, root)
    cited = [entry for spec in specs.values() for entry in spec.expect]
    if sources is None:
        sources = {entry.source: Citation(entry.source, entry.source) for entry in cited}
    for entry in cited:
        if entry.source not in sources:
            fix = did_you_mean(entry.source, sources) or "Add it there, with its `title`."
            message = f"The source `{entry.source}` is not in sources.yaml."
            errors.append(PipelineError(message, fix, entry.place))
    raise_all(errors)
    return Project(root, sources=sources, specs=specs, inputs=folder.inputs, **dataset.model_dump())


def _read_optional(folder: Folder, stem: str, errors: list[PipelineError]) -> Entries | None:
    for suffix in _SUFFIXES:
        if (folder.root / (stem + suffix)).exists():
            return read_document(folder.read(folder.locate(stem + suffix)), errors)
    return None


def _read_dataset(folder: Folder, errors: list[PipelineError]) -> DatasetModel:
    document = _read_optional(folder, "dataset", errors)
    if document is None:
        return DatasetModel()
    check_shape(DatasetModel, document, errors)
    return DatasetModel(**{key: text.strip() for key, text in document.items()})


def _read_sources(folder: Folder, errors: list[PipelineError]) -> dict[str, Citation] | None:
    entries = _read_optional(folder, "sources", errors)
    if entries is None:
        return None
    document = Entries(sources=entries)
    check_shape(SourcesModel, document, errors)
    # A faulty entry keeps its id, so that the specs that cite it are not reported too.
    sources = {str(name): Citation(str(name), "") for name in entries}
    for name, node in section(document, "sources"):
        fields = {"title": node} if isinstance(node, Text) else node
        sources[name] = Citation(str(name), **{key: text.strip() for key, text in fields.items()})
    return sources
