"""The recipes of docs/dataset.md, run as they are written, on the committed tables."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.dataset.database import write_database
from pipeline.dataset.package import read_dataset

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/dataset.md").read_text(encoding="utf-8")
FILES = ("outputs/parquet/dice_sum.parquet", "outputs/csv/dice_sum.csv")


def recipes(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    out = shutil.copytree(
        ROOT / "outputs", folder / "outputs", ignore=shutil.ignore_patterns(".*", "odds.duckdb*")
    )
    write_database(out / "odds.duckdb", out.joinpath)
    return folder


def test_sql_recipes(client, clone):
    version = read_dataset(clone / "outputs").version
    assert client(clone, *recipes("sql")) == [[["1/6"]], [["1/6", "16.67%", "1 in 6", version]]]


@pytest.mark.parametrize("recipe", recipes("python"), ids=["pandas", "polars", "csv"])
def test_python_recipes_need_no_package(recipe):
    command = [sys.executable, "-c", f"import sys; sys.modules['pipeline'] = None\n{recipe}"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "1/6\n"


@pytest.mark.skipif(os.name != "posix", reason="The recipes are for a POSIX shell.")
def test_dvc_recipes_follow_a_pinned_version(tmp_path):
    origin, user, settings = (tmp_path / name for name in ("origin", "user", "settings"))
    for folder in (user, settings, origin / ".dvc", origin / "specs"):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / ".dvc/config", settings)  # No analytics, and no check for updates.
    for file in ("dvc.yaml", "dvc.lock", ".dvc/config", ".dvc/.gitignore", *FILES):
        (origin / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, origin / file)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DVC_NO_ANALYTICS": "1",
        "DVC_GLOBAL_CONFIG_DIR": str(settings),
        "DVC_SITE_CACHE_DIR": str(tmp_path / "cache"),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "URL": origin.as_uri(),
    }

    def shell(folder, script, rev=""):
        subprocess.run(
            ["sh", "-ec", script], cwd=folder, env=environment | {"REV": rev}, check=True
        )

    commit = 'git add .; git -c user.name=t -c user.email=t@example.invalid commit -qm "$REV"'
    shell(origin, f'git init -q; {commit}; git tag "$REV"', "v1")
    for file in FILES:
        (origin / file).write_bytes(b"a later version")
    shell(origin, f'{commit}; git tag "$REV"', "v2")

    get, import_, update = recipes("sh")
    shell(user, f"{get}git init -q; dvc init -q\n{import_}", "v1")
    for file in FILES:
        assert (user / Path(file).name).read_bytes() == (ROOT / file).read_bytes()
    assert "rev_lock" in (user / "dice_sum.parquet.dvc").read_text()
    shell(user, update, "v2")
    assert (user / "dice_sum.parquet").read_bytes() == b"a later version"
