"""Follow the tutorial: make each edit, run each command, and compare what it prints."""

import os
import re
import shlex
import subprocess
from pathlib import Path

TUTORIAL = (Path(__file__).parents[1] / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?:`([^`\n]+)`:\n\n)?```(console|diff)\n(.*?)```", TUTORIAL, re.DOTALL)


def edit(path, patch):
    old, new = ("".join(re.findall(rf"(?m)^[{sign}](.*\n)", patch)) for sign in "-+")
    text = path.read_text()
    assert text.count(old) == 1
    path.write_text(text.replace(old, new))


def test_the_tutorial_works(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = 0
    for file, kind, block in BLOCKS:
        if kind == "diff":
            edit(Path(file), block)
            if file == "specs/attack.yaml":
                assert cli("build").code == 1
            continue
        for line, printed in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            program, *args = shlex.split(line)
            if program == "cd":
                monkeypatch.chdir(*args)
            elif program == "git":
                subprocess.run([*git, *args], env=env, check=True)
            else:
                assert program == "pipeline"
                assert cli(*args)[:2] == (args[0] == "diff", printed), line
            done += 1
    assert done == TUTORIAL.count("\n$ ")
    assert cli("diff", "HEAD", "--check-version").code == 0
