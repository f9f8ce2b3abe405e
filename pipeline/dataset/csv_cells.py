"""How text is written as a CSV cell. Commands that print CSV share it, so it needs no pyarrow."""

import re

_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")
_SIGNED_NUMBER = re.compile(r"[-+](?:\d+/\d+|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?%?)")


def text_cell(text: str) -> str:
    """Quote text as CSV needs, and mark with `'` what a spreadsheet would run as a formula."""
    if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    if not text or _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text
