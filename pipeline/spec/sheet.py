"""CSV files as people and spreadsheets save them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from pipeline.errors import PipelineError, Place
from pipeline.spec.files import decode
from pipeline.spec.spec import DataFile

_DELIMITERS = ",;\t|"


class Row(NamedTuple):
    """One line of a CSV file, with the spaces around each cell removed."""

    cells: dict[str, str]
    file: str
    line: int
    columns: dict[str, int]

    def place(self, name: str = "") -> Place:
        """Where a cell starts, quote marks not counted; with no name, where the row starts."""
        return Place(self.file, self.line, self.columns.get(name, 1))


class Sheet(NamedTuple):
    """The header, as a row of its own names, and the rows under it."""

    header: Row
    rows: list[Row]


def read_sheet(file: DataFile, errors: list[PipelineError]) -> Sheet:
    """Read a CSV file with a header. Empty lines, and `#` lines above the header, are skipped."""
    lines = read_lines(file)
    first = next(lines, None)
    if first is None:
        fix = "Write a header line, then one line for each row."
        raise PipelineError("The file is empty.", fix, Place(file.name, 1, 1))
    names = [name.strip() for name in first[1]]
    header = _row(file, names, *first)
    if twice := [name for name in header.cells if names.count(name) > 1]:
        message = f"The header has `{twice[0]}` twice."
        raise PipelineError(message, "Remove one.", header.place(twice[0]))
    rows = []
    for number, cells in lines:
        row = _row(file, names, number, cells)
        if any(cell.strip() and not name for name, cell in zip_longest(names, cells, fillvalue="")):
            fix = "Name its column in the header, or put a value with a comma in double quotes."
            errors.append(PipelineError("The row has a value under no heading.", fix, row.place()))
        else:
            rows.append(row)
    return Sheet(header, rows)


def _row(file: DataFile, names: list[str], number: int, cells: list[str]) -> Row:
    named = {name: cell.strip() for name, cell in zip_longest(names, cells, fillvalue="") if name}
    starts = accumulate((len(cell) + 1 for cell in cells), initial=1)
    return Row(named, file.name, number, dict(zip(names, starts, strict=False)))


def read_lines(file: DataFile) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is not empty, the header among them."""
    lines = io.StringIO(decode(file)).readlines()
    skipped = next((n for n, line in enumerate(lines) if _is_header(line)), len(lines))
    if skipped == len(lines):
        return
    delimiter = max(_DELIMITERS, key=lines[skipped].count)
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
    number = skipped + 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield number, cells
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        place = Place(file.name, number, 1)
        raise PipelineError(
            f"This is not valid CSV: {error}.", "Check its quotes.", place
        ) from error


def _is_header(line: str) -> bool:
    return bool(line.strip(_DELIMITERS + ' "\n')) and not line.startswith(("#", "sep="))
