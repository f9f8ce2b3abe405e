"""What the site takes from a table's spec, which the dataset does not store."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.spec.encoding import decode
from pipeline.spec.files import Folder
from pipeline.spec.load import load_spec


class ShownSpec(NamedTuple):
    texts: dict[str, str]
    """The spec, then the shared files that it uses, by path."""
    orders: dict[str, list[str]]
    """Each text key's values as the spec lists them. The dataset has them sorted."""


def read_shown_spec(root: Path, path: str) -> ShownSpec:
    """Both parts are empty if the spec cannot be read."""
    try:
        spec = load_spec(root / path, root)
        used = [name for name in spec.inputs if name.lower().endswith((".yaml", ".yml"))]
        texts = {name: decode(Folder(root).read(name)) for name in (spec.path, *used)}
    except PipelineError:
        return ShownSpec({}, {})
    orders = {
        name: [*map(str, key.values)]
        for name, key in spec.vary.items()
        if key.values and key.type == "text"
    }
    return ShownSpec(texts, orders)
