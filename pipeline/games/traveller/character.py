"""A character, and the record of how the dice made it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.games.traveller.rules import CHARACTERISTICS, Service


class Fate(StrEnum):
    """How a career ended."""

    LEFT = "left"
    REFUSED = "refused reenlistment"
    INJURED = "injured"
    KILLED = "killed in service"
    AGED = "died in an aging crisis"


class Event(NamedTuple):
    """One step of a career. `target` is set for a throw, and `choice` for a cascade's kind."""

    step: str
    result: str
    dice: tuple[int, ...] = ()
    dm: int = 0
    target: int | None = None
    choice: str | None = None


class Term(NamedTuple):
    """A term that was begun, and the age at its start."""

    number: int
    age: int
    events: list[Event]


@dataclass
class Character:
    """`terms` counts the full terms, so not one that ended in injury or a failed survival."""

    edition: str
    starting_upp: tuple[int, ...]
    upp: list[int]
    age: int
    applied_to: Service
    service: Service
    is_drafted: bool = False
    terms: int = 0
    rank: int = 0
    fate: Fate = Fate.LEFT
    noble_title: str | None = None
    skills: Counter[str] = field(default_factory=Counter)
    cash: int = 0
    pension: int = 0
    benefits: list[str] = field(default_factory=list)
    enlistment: list[Event] = field(default_factory=list)
    history: list[Term] = field(default_factory=list)
    mustering_out: list[Event] = field(default_factory=list)

    @property
    def is_alive(self) -> bool:
        return self.fate not in {Fate.KILLED, Fate.AGED}

    @property
    def rank_title(self) -> str | None:
        return self.service.ranks[self.rank - 1] if self.rank else None


def read_upp(text: str) -> tuple[int, ...]:
    """`669A46` is (6, 6, 9, 10, 4, 6). Case, spaces and hyphens do not matter."""
    digits = re.sub(r"[\s-]", "", text)
    if len(digits) != len(CHARACTERISTICS):
        cause = f"it needs {len(CHARACTERISTICS)} digits, and has {len(digits)}"
    elif wrong := re.search("[^1-9A-Fa-f]", digits):
        cause = f"`{wrong[0]}` is not a score for {CHARACTERISTICS[wrong.start()]}"
    else:
        return tuple(int(digit, 16) for digit in digits)
    raise PipelineError(
        f"`{text[:40]}` is not a UPP: {cause}.",
        f"Write {', '.join(CHARACTERISTICS)} as in `669A46`: each 1 to 9, or A to F for 10 to 15.",
    )


def upp_text(upp: Sequence[int]) -> str:
    return "".join(f"{score:X}" for score in upp)
