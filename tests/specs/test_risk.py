"""The Risk rules, against brute force and against published values that no table reaches."""

import re
import shutil
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import pipeline

RISK = Path(__file__).parents[2] / "specs/risk"
CLASSIC = {
    "max_attack_dice": 3,
    "max_defense_dice": 2,
    "attack_sides": 6,
    "defense_sides": 6,
    "ties_to_attacker": False,
    "ignore_ties": False,
    "retreat_at": 0,
    "goal_defenders": 0,
    "bunker": False,
    "ammo_shortage": False,
    "fortification": False,
    "sort_again": True,
}
VARIANTS = {
    "classic": {},
    "capital": {"max_defense_dice": 3},
    "ties_to_attacker": {"ties_to_attacker": True},
    "ties_to_nobody": {"ignore_ties": True},
    "attack_d8": {"attack_sides": 8},
    "defense_d8": {"defense_sides": 8},
    "bunker": {"bunker": True},
    "fortification": {"fortification": True},
    "ammo_shortage": {"ammo_shortage": True},
    "ammo_shortage_unsorted": {"ammo_shortage": True, "sort_again": False},
    "retreat_at_2": {"retreat_at": 2},
    "retreat_at_5": {"retreat_at": 5},
}
HOUSE_RULES = [
    {"max_attack_dice": 2, "ties_to_attacker": True, "bunker": True},
    {"max_attack_dice": 4, "max_defense_dice": 4, "attack_sides": 3, "defense_sides": 3},
    {"retreat_at": 1, "goal_defenders": 1, "ignore_ties": True},
    {"fortification": True, "bunker": True, "defense_sides": 4, "max_defense_dice": 3},
    {"fortification": True, "ammo_shortage": True, "sort_again": False},
]


def rows(table, folder=RISK, **settings):
    texts = {name: str(value).lower() for name, value in settings.items()}
    return pipeline.compute(folder / f"{table}.yaml", settings=texts).to_pylist()


def value(table, column, **settings):
    (row,) = rows(table, **settings)
    return Fraction(row[f"{column}_exact"])


def pair_off(rules, attack, defense):
    """What one throw costs the attacker and the defender."""
    top = rules["defense_sides"]
    defense = sorted((min(die + rules["fortification"], top) for die in defense), reverse=True)
    defense[0] = max(1, min(defense[0] + rules["bunker"] - rules["ammo_shortage"], top))
    if rules["sort_again"]:
        defense.sort(reverse=True)
    losers = [
        a > d or (a == d and rules["ties_to_attacker"])
        for a, d in zip(sorted(attack, reverse=True), defense, strict=False)
        if a != d or not rules["ignore_ties"]
    ]
    return losers.count(False), losers.count(True)


def brute_force(changes):
    """The chance of winning as a function of the armies, from every throw of the dice."""
    rules = CLASSIC | changes

    @cache
    def losses(attack_dice, defense_dice):
        attacks = product(range(1, rules["attack_sides"] + 1), repeat=attack_dice)
        defenses = product(range(1, rules["defense_sides"] + 1), repeat=defense_dice)
        counts = Counter(pair_off(rules, *throw) for throw in product(attacks, defenses))
        del counts[0, 0]
        return counts

    @cache
    def p_win(a, b):
        if a <= rules["retreat_at"] or b <= rules["goal_defenders"]:
            return Fraction(a > rules["retreat_at"])
        counts = losses(min(a, rules["max_attack_dice"]), min(b, rules["max_defense_dice"]))
        return sum(n * p_win(a - i, b - j) for (i, j), n in counts.items()) / counts.total()

    return p_win


def assert_matches_brute_force(table, changes, **settings):
    found = rows(table, attackers="1..7", defenders="1..4", **settings)
    p_win = brute_force(changes)
    expected = [p_win(*armies) for armies in product(range(1, 8), range(1, 5))]
    assert [Fraction(row["p_win_exact"]) for row in found] == expected


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_named_variant_matches_brute_force(variant):
    assert_matches_brute_force("risk_battle_variant", VARIANTS[variant], variant=variant)


@pytest.mark.parametrize("changes", HOUSE_RULES, ids=" ".join)
def test_house_rules_match_brute_force(changes):
    assert_matches_brute_force("risk_battle", changes, **changes)


def test_a_house_rule_is_an_edit_to_one_line(tmp_path):
    folder = shutil.copytree(RISK, tmp_path / "risk")
    path = folder / "_rules.yaml"
    old, new = "max_defense_dice: {value: 2", "max_defense_dice: {value: 3"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert_matches_brute_force("risk_battle", VARIANTS["capital"], folder=folder)


@pytest.mark.parametrize(("sort_again", "throws"), [(True, 4120), (False, 3970)])
def test_sorting_again_matters_in_an_ammo_shortage(sort_again, throws):
    keys = {"variant": "ammo_shortage", "attack_dice": 3, "defense_dice": 2}
    found = value("risk_round_summary", "p_attacker_wins_all", sort_again=sort_again, **keys)
    assert found == Fraction(throws, 7776)


# Each published value below names its id in specs/sources.yaml.


def test_107_attackers_against_100():
    """practically-predictable"""
    found = value("risk_battle", "p_win", attackers=107, defenders=100)
    assert float(found) == 0.9159633236885779


def test_the_cost_of_winning_with_50_against_50():
    """hoehle-2025"""
    found = value(
        "risk_battle_losses", "mean_attacker_losses_given_win", attackers=50, defenders=50
    )
    assert round(found, 1) == Fraction("37.8")


def test_losing_12_of_30_against_a_capital():
    """risk-global-domination"""
    keys = {"attackers": 30, "defenders": 15, "attackers_left": 18, "defenders_left": 0}
    found = value("risk_battle_end", "p", max_defense_dice=3, **keys)
    assert round(found, 16) == Fraction("0.0222128001707278")


def test_300_attackers_against_800_zombies():
    """risk-global-domination prints a single-precision float, so six digits count."""
    found = value("risk_battle", "p_win", attackers=300, defenders=800, ties_to_attacker=True)
    assert round(found, 6) == round(Fraction("0.8897331"), 6)


PAGE = (RISK.parents[1] / "docs/risk.md").read_text(encoding="utf-8")


def test_the_page_lists_every_table_and_rule():
    listed = set(re.findall(r"^\| `(\w+)`", PAGE, re.MULTILINE))
    assert listed == {path.stem for path in RISK.glob("risk_*.yaml")} | set(CLASSIC)


def test_the_house_rule_on_the_page_works(tmp_path):
    shutil.copy(RISK / "_rules.yaml", tmp_path)
    (spec,) = re.findall(r"```yaml\n([^`]*)```", PAGE)
    (tmp_path / "ours.yaml").write_text(spec, encoding="utf-8")
    assert_matches_brute_force("ours", VARIANTS["attack_d8"], folder=tmp_path)


def test_a_misspelled_variant_is_not_the_classic_game(cli):
    code, _, err = cli("show", "risk_battle_variant", "--set", "variant=bunkr")
    assert code == 2
    assert "Did you mean `bunker`?" in err
