"""The note that stands in an outputs folder while a build moves its files in.

A build that stops leaves it there. It tells readers that the outputs are mixed, and it tells the
next build which files are not the user's.
"""

from __future__ import annotations

import json
import os
from pathlib import Path

from pipeline.dataset.layout import files_of, is_file, json_bytes
from pipeline.errors import CheckError, Place

JOURNAL = ".build-unfinished.json"

Claims = dict[str, set[str]]
"""For each table that a build wrote, the hashes that its files may have."""


def is_unfinished(out: Path) -> bool:
    return os.path.lexists(out / JOURNAL)


def require_finished(out: Path) -> None:
    if is_unfinished(out):
        raise CheckError(
            "The outputs are mixed: a build stopped, or is still moving its files in.",
            "Run `pipeline build` to repair them.",
            Place(str(out)),
        )


def journal_bytes(claims: Claims) -> bytes:
    return json_bytes({name: sorted(hashes) for name, hashes in sorted(claims.items())})


def read_journal(out: Path) -> Claims:
    """A missing or damaged journal claims nothing."""
    if not is_file(out / JOURNAL):
        return {}
    try:
        stored = json.loads((out / JOURNAL).read_bytes())
        for name in stored:
            files_of(name)
        return {name: set(map(str, hashes)) for name, hashes in stored.items()}
    except (OSError, AttributeError, TypeError, ValueError):
        return {}
