"""Print a table row by row, as aligned text or as Markdown."""

import os
import platform
from collections.abc import Sequence
from importlib.metadata import version


class Report:
    def __init__(self, headings: Sequence[str], packages: Sequence[str], *, markdown: bool) -> None:
        self._markdown = markdown
        versions = ", ".join(f"{name} {version(name)}" for name in packages)
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"Python {platform.python_version()}, {versions}; {machine}.\n")
        self.row(*headings)
        if markdown:
            print("|---|" + "--:|" * (len(headings) - 1))

    def row(self, label: str, *cells: str) -> None:
        if self._markdown:
            print(f"| {' | '.join((label, *cells))} |", flush=True)
        else:
            print(label.ljust(44) + "".join(cell.rjust(14) for cell in cells), flush=True)
