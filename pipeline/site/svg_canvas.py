"""SVG elements, round numbers for an axis, and colors."""

from __future__ import annotations

import math
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

INK, FAINT, GRID = "#1a1a1a", "#595959", "#e3e3e3"
LETTER_WIDTH = 7
"""Of 12-pixel type, on the wide side: the reader's font is not known."""

# Okabe and Ito's palette, with its yellow, which is faint on white, last.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#f0e442")
# Lines differ in pattern too, for print in black and white.
DASHES = ("none", "8 4", "2 3", "10 3 2 3", "14 4", "5 5", "1 5", "8 3 2 3 2 3")
_LIGHT_TO_DARK = ((247, 251, 255), (158, 202, 225), (49, 130, 189), (8, 48, 107))


class Canvas:
    """A drawing on white. All text goes through the XML writer, and so stays text."""

    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self._root.attrib |= {"font-family": "Helvetica, Arial, sans-serif", "font-size": "12"}
        SubElement(self._root, "title").text = _printable(title)
        self.add("rect", width="100%", height="100%", fill="#ffffff")

    def add(self, tag: str, **attributes: float | str) -> Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, written)

    def text(
        self, x: float, y: float, text: str, anchor: str = "start", turn: int = 0, **more: str
    ) -> None:
        style = {"fill": INK, "text_anchor": anchor, **more}
        if turn:
            style["transform"] = f"rotate({turn} {x:.1f} {y:.1f})"
        self.add("text", x=x, y=y, **style).text = _printable(text)

    def finish(self, width: int, height: int) -> str:
        size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        self._root.attrib |= size
        indent(self._root, "")
        return tostring(self._root, encoding="unicode") + "\n"


@dataclass(frozen=True)
class Scale:
    """Maps the numbers from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)


def round_ticks(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, which reach from `low` to `high` or beyond."""
    rough = max((high - low or 1) / most, 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [n * step for n in range(first, max(last, first + 1) + 1)]


def shade(share: float) -> str:
    """From near white at 0 to dark blue at 1. Lightness alone tells the order."""
    place = min(max(share, 0), 1) * (len(_LIGHT_TO_DARK) - 1)
    index = min(int(place), len(_LIGHT_TO_DARK) - 2)
    pairs = zip(_LIGHT_TO_DARK[index], _LIGHT_TO_DARK[index + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (place - index)):02x}" for a, b in pairs)


def _printable(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
