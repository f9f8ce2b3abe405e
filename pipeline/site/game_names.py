"""A game's name as its players write it."""

from __future__ import annotations

_NAMES = {
    "": "Other tables",
    "blades": "Blades in the Dark",
    "call_of_cthulhu": "Call of Cthulhu",
    "d20": "d20",
    "dice": "Plain dice",
    "dnd5e": "Dungeons & Dragons 5e",
    "gurps": "GURPS",
    "kcd2": "Kingdom Come: Deliverance II",
    "l5r": "Legend of the Five Rings",
    "one_roll_engine": "One-Roll Engine",
    "opend6": "OpenD6",
    "pathfinder2e": "Pathfinder 2e",
    "pbta": "Powered by the Apocalypse",
    "systems": "Systems compared",
    "two_d6": "2d6",
    "vampire5": "Vampire: The Masquerade 5e",
    "world_of_darkness": "World of Darkness",
    "world_of_darkness_old": "Old World of Darkness",
}


def game_name(game: str) -> str:
    """Spell out a folder's name. A name that has a capital is left as its author wrote it."""
    if game in _NAMES:
        return _NAMES[game]
    if game != game.lower():
        return game
    return " ".join(word.capitalize() for word in game.replace("_", " ").split())
