"""Telling a decimal comma from a thousands mark, by the other numbers of the same file."""

from __future__ import annotations

import re
from collections.abc import Collection

from pipeline.errors import PipelineError
from pipeline.spec.sheet import Row

_NUMBER = re.compile(r"[<>=≤≥ +\u2212\u2013-]*([\d.,][\d., ]*?)(?:[eE][-+]?\d+)? ?%?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}([. ]\d{3})+),\d+|[1-9]\d{0,2}(\.\d{3}){2,}")
_POINT = re.compile(r"(\d*|[1-9]\d{0,2}([, ]\d{3})+)\.\d+|[1-9]\d{0,2}(,\d{3}){2,}")
_TO_POINT = str.maketrans(",", ".", ".")


def use_points(rows: list[Row], names: Collection[str], delimiter: str) -> None:
    """Rewrite the numbers under these names with decimal points."""
    numbers = [
        (row, name, match[1])
        for row in rows
        for name, text in row.cells.items()
        if name in names and len(text) < 100 and (match := _NUMBER.fullmatch(text))
    ]
    clear = [digits for _, _, digits in numbers if not _EITHER.fullmatch(digits)]
    has_commas, has_points = (any(map(mark.fullmatch, clear)) for mark in (_COMMA, _POINT))
    for row, name, digits in numbers:
        text = row.cells[name]
        if not _EITHER.fullmatch(digits):
            is_comma = bool(_COMMA.fullmatch(digits))
        elif has_commas != has_points:
            is_comma = has_commas
        elif has_commas or (delimiter != "," and "," in digits):
            whole = re.sub("[.,]", "", digits)
            fix = f"Write `{whole}`, or write every decimal in the file with a point."
            message = f"`{text}` could have a decimal mark or a thousands mark."
            raise PipelineError(message, fix, row.place(name))
        else:
            is_comma = False
        if is_comma:
            row.cells[name] = text.translate(_TO_POINT)
