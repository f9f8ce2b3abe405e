"""What users stored with a released format still opens. Never regenerate these files."""

import json
import tarfile
from pathlib import Path

import pytest

FORMATS = sorted(path.parent for path in Path(__file__).parent.glob("*/release.tar.gz"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def stored(request):
    return request.param


def test_stored_specs_give_the_stored_numbers(cli, stored, tmp_path):
    assert cli("build", "--specs", stored / "specs", "--out", tmp_path).code == 0
    changes = cli("diff", stored / "release.tar.gz", tmp_path, "--format", "json").out
    assert json.loads(changes)["bump"] in ("none", "patch")


def test_stored_outputs_open(cli, stored, tmp_path):
    with tarfile.open(stored / "release.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    (package,) = tmp_path.rglob("datapackage.json")
    assert cli("check", "--out", package.parent).code == 0
    query = "select p_exact from every_feature where dice = 3 and total = 2 limit 1"
    assert cli("sql", query, "--out", package.parent, "--format", "csv").out == "p_exact\n7/8\n"
