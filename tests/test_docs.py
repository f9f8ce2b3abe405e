"""The manual covers every command, flag and public name, and its examples are true."""

import re
import shlex
from pathlib import Path

import pytest
import typer

import pipeline
from pipeline.cli.commands import app

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
README = (ROOT / "README.md").read_text(encoding="utf-8")
RISK = (ROOT / "docs/risk.md").read_text(encoding="utf-8")
COMMANDS = typer.main.get_command(app).commands
EXAMPLES = re.findall(r"```console\n\$ pipeline (.*)\n([^`]*)```", README + MANUAL + RISK)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_command_and_flag(name):
    common, *sections = MANUAL.split("\n## ")
    section = [text for text in sections if text.startswith(f"`pipeline {name}`")]
    assert section, f"docs/commands.md has no section on `pipeline {name}`"
    flags = {flag for param in COMMANDS[name].params for flag in param.opts if flag[0] == "-"}
    assert flags <= set(re.findall(r"`(--?[\w-]+)", common + section[0]))


@pytest.mark.parametrize("name", pipeline.__all__)
def test_the_manual_has_every_public_name(name):
    assert re.search(rf"^\| `{name}\b", MANUAL, re.MULTILINE)


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_examples_print_what_they_show(cli, monkeypatch, command, output):
    monkeypatch.chdir(ROOT)
    assert cli(*shlex.split(command))[:2] == (0, output)


def test_no_example_is_passed_over():
    assert len(EXAMPLES) == (README + MANUAL + RISK).count("\n$ ") > 0


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\((docs/[^)#]+)", README))
    assert linked == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
