from textwrap import dedent

import pytest

from pipeline.errors import PipelineError
from pipeline.spec.load import load_spec


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file under `specs` in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / "specs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    return write


@pytest.fixture
def load(write):
    """Load a spec whose first two lines are a title and the column `p`."""
    return lambda text: load_spec(write("t.yaml", "title: T\ncolumns: {p: 1}\n" + dedent(text)))


@pytest.fixture
def refusal(load):
    """The error message for such a spec."""

    def refusal(text):
        with pytest.raises(PipelineError) as caught:
            load(text)
        return str(caught.value).replace("\\", "/")

    return refusal
