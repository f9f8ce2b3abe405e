"""Kind `farkle_throw`: a dice table with one more roll, `score`, the best hold of one throw.

The dice kind lists the rows and evaluates the columns. This module supplies `score` for each row.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

import pyarrow as pa

from pipeline.errors import PipelineError, Place, did_you_mean
from pipeline.games.farkle.rules import Die
from pipeline.games.farkle.scoring import Scorer, check_size
from pipeline.language.definitions import Definitions, Process, Source
from pipeline.spec.definitions import bare_name, overlay, without
from pipeline.spec.printed import read_truth
from pipeline.spec.spec import ColumnSpec, Spec, Vary
from pipeline.tables import dice
from pipeline.tables.farkle_data import Game, read_game
from pipeline.tables.table import EXACT_SUFFIX, Table

_SETTINGS = ("game_version", "die", "dice", "all_joker_groups")
_CONSTANT = "value_of_"


def compute(spec: Spec) -> Table:
    """One row for each combination of keys whose die exists in its game version."""
    game = read_game(spec)
    spec = _prepare(spec, game)
    scorers = {flag: Scorer(replace(game.rules, all_joker_groups=flag)) for flag in (False, True)}

    @cache
    def score(die: Die, count: int, all_joker_groups: bool) -> Definitions:
        weights = scorers[all_joker_groups].best_scores([die] * count)
        faces = ", ".join(f"{points}:{weight}" for points, weight in weights.items())
        return Definitions({"score": Source(f"d{{{faces}}}")})

    rows = []
    for keys, settings in _rows(spec):
        if die := _find_die(spec, game, settings):
            roll = score(die, _count(spec, die, settings), _flag(spec, settings))
            definitions = overlay(spec.definitions, roll)
            rows.append(dice.compute(replace(spec, vary=keys, where=None, definitions=definitions)))
    if not rows:
        fix = "Choose another die or version."
        raise PipelineError("No such die exists in this game version.", fix, _place(spec, "die"))
    data = pa.concat_tables([row.data for row in rows]).combine_chunks()
    warnings = dict.fromkeys(warning for row in rows for warning in row.warnings)
    return replace(rows[0], data=data, warnings=tuple(warnings))


def _prepare(spec: Spec, game: Game) -> Spec:
    """Check the names that this kind reads, and spell out `all` and words such as `no`."""
    defined = {*spec.vary, *spec.definitions.let, *spec.definitions.dice}
    if "score" in defined:
        message = f"The kind `{spec.kind}` defines `score`."
        raise PipelineError(message, "Rename yours.", _place(spec, "score"))
    for name in ("die", "dice") if "" in game.dice else ("game_version", "die", "dice"):
        if name not in defined:
            message = f"The kind `{spec.kind}` needs `{name}`."
            raise PipelineError(message, "Add it under `vary` or `let`.", spec.place)
    vary = dict(spec.vary)
    for name, known in (("game_version", list(game.dice)), ("die", _die_ids(game))):
        if key := vary.get(name):
            is_all = key.values == ("all",) or (key.source and key.source.text == "all")
            if is_all:
                vary[name] = replace(key, values=tuple(known), source=None, type="text")
    let = dict(spec.definitions.let)
    option = let.get("all_joker_groups")
    if isinstance(option, Source) and (flag := read_truth(option.text)) is not None:
        let["all_joker_groups"] = option._replace(text=str(int(flag)))
    return replace(spec, vary=vary, definitions=spec.definitions._replace(let=let))


def _die_ids(game: Game) -> list[str]:
    return sorted({name for known in game.dice.values() for name in known})


def _rows(spec: Spec) -> Iterator[tuple[dict[str, Vary], dict[str, Any]]]:
    """For each row, its keys as one-value lists, and the settings that pick its throw."""
    definitions = _without_score(spec.definitions)
    constants = {
        _CONSTANT + name: ColumnSpec(Source(name, _place(spec, name)))
        for name in _SETTINGS
        if name in spec.definitions.let
    }
    listing = dice.compute(replace(spec, definitions=definitions, columns=constants))
    for row in listing.data.to_pylist():
        keys = {}
        for key in listing.keys:
            is_fraction = key.type == "fraction"
            value = Fraction(row[key.name + EXACT_SUFFIX]) if is_fraction else row[key.name]
            keys[key.name] = replace(
                spec.vary[key.name], values=(value,), source=None, type=key.type
            )
        yield keys, {name.removeprefix(_CONSTANT): value for name, value in row.items()}


def _without_score(definitions: Definitions) -> Definitions:
    """Leave out all that depends on `score`, which is not known until the row is."""
    entries = {**definitions.let, **definitions.dice}
    words = {bare_name(name): set(_words(entry)) for name, entry in entries.items()}
    dependent = {"score"}
    while more := {name for name, used in words.items() if used & dependent} - dependent:
        dependent |= more
    return without(definitions, dependent)


def _words(entry: object) -> Iterator[str]:
    if isinstance(entry, Source):
        yield from re.findall(r"\w+", entry.text)
    elif isinstance(entry, Process):
        for part in entry.sources():
            yield from _words(part)


def _find_die(spec: Spec, game: Game, settings: dict[str, Any]) -> Die | None:
    version, name = str(settings.get("game_version", "")), str(settings["die"])
    if version not in game.dice:
        fix = f"Use one of: {', '.join(game.dice)}."
        place = _place(spec, "game_version")
        raise PipelineError(f"There is no game version `{version}`.", fix, place)
    if name not in game.dice[version] and name not in (known := _die_ids(game)):
        fix = did_you_mean(name, known) or f"Use one of: {', '.join(known)}."
        raise PipelineError(f"There is no die `{name}`.", fix, _place(spec, "die"))
    return game.dice[version].get(name)


def _count(spec: Spec, die: Die, settings: dict[str, Any]) -> int:
    count = settings["dice"]
    if not isinstance(count, int) or count < 1:
        fix = "Give a whole number from 1 up."
        raise PipelineError(f"Cannot throw {count} dice.", fix, _place(spec, "dice"))
    check_size(count, len(die.sides), _place(spec, "dice"))
    return count


def _flag(spec: Spec, settings: dict[str, Any]) -> bool:
    value = settings.get("all_joker_groups", True)
    if (flag := read_truth(str(value))) is None:
        place = _place(spec, "all_joker_groups")
        raise PipelineError(f"`all_joker_groups` cannot be {value}.", "Use true or false.", place)
    return flag


def _place(spec: Spec, name: str) -> Place | None:
    entry = spec.vary.get(name) or spec.definitions.let.get(name)
    return entry.place if entry else spec.place
