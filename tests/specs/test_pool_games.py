"""Shadowrun, Vampire, the One-Roll Engine, Five Rings and Genesys, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from shipped import average, exact, rows


def throws(dice, sides):
    return list(product(range(1, sides + 1), repeat=dice))


def test_shadowrun_one_hit_on_six_dice_rounds_above_the_published_value():
    (row,) = rows("shadowrun_hits", dice=6, successes=1)
    chance = average(max(throw) >= 5 for throw in throws(6, 6))
    assert exact(row, "p_at_least") == chance
    assert round(100 * chance, 4) == Fraction("91.2209")


def test_shadowrun_rerolled_misses():
    die = [first >= 5 or second >= 5 for first, second in throws(2, 6)]
    hits = [sum(throw) for throw in product(die, repeat=3)]
    for row in rows("shadowrun_hits", dice=3):
        assert exact(row, "p_at_least_with_reroll") == average(n >= row["successes"] for n in hits)


@pytest.mark.parametrize(
    ("edition", "dice", "ones"), [(4, 1, 1), (5, 1, 1), (4, 4, 2), (5, 4, 3), (4, 5, 3), (5, 5, 3)]
)
def test_shadowrun_glitches(edition, dice, ones):
    (row,) = rows("shadowrun_glitch", edition=edition, dice=dice)
    glitches = [throw for throw in throws(dice, 6) if throw.count(1) >= ones]
    assert exact(row, "p_glitch") * 6**dice == len(glitches)
    assert exact(row, "p_critical_glitch") * 6**dice == sum(max(throw) < 5 for throw in glitches)


@pytest.mark.parametrize(("dice", "hunger"), [(2, 0), (3, 3), (4, 2)])
def test_vampire_tests(dice, hunger):
    for row in rows("vampire5_test", dice=dice, hunger=hunger):
        ways = Counter()
        for throw in throws(dice, 10):
            pairs = throw.count(10) // 2
            win = sum(face >= 6 for face in throw) + 2 * pairs >= row["target"]
            ways["p_success"] += win
            ways["p_critical"] += win and pairs > 0
            ways["p_messy_critical"] += win and pairs > 0 and 10 in throw[:hunger]
            ways["p_bestial_failure"] += not win and 1 in throw[:hunger]
        assert {column: exact(row, column) * 10**dice for column in ways} == ways


def test_one_roll_engine_matches():
    groups = [Counter(throw).items() for throw in throws(4, 10)]
    for row in rows("one_roll_engine_match", dice=4):
        assert exact(row, "p_success") == average(
            any(face >= row["height"] and n >= row["width"] for face, n in group)
            for group in groups
        )


def capped_die(explodes_on, cap):
    """The chance of each total of an exploding d10, with all from `cap` upward taken as `cap`."""
    if cap <= 0:
        return {cap: Fraction(1)}
    chances = Counter()
    for face in range(1, 11):
        rest = capped_die(explodes_on, cap - face) if face >= explodes_on else {0: Fraction(1)}
        for more, chance in rest.items():
            chances[min(face + more, cap)] += chance / 10
    return chances


@pytest.mark.parametrize(("explodes_on", "keep"), [(10, 1), (10, 2), (10, 3), (9, 2), (9, 3)])
def test_l5r_rolls(explodes_on, keep):
    die = capped_die(explodes_on, 20)
    totals = Counter()
    for throw in product(die, repeat=3):
        totals[sum(sorted(throw)[-keep:])] += prod(die[face] for face in throw)
    for target in (5, 10, 15, 20):
        (row,) = rows("l5r_roll", explodes_on=explodes_on, dice=3, keep=keep, target=target)
        assert exact(row, "p_success") == sum(p for total, p in totals.items() if total >= target)


def test_l5r_means_lie_just_above_those_of_capped_dice():
    """The kept total is the sum, over each level, of the kept dice that reach it."""
    die = capped_die(10, 120)
    reach = [sum(p for face, p in die.items() if face >= level) for level in range(1, 121)]
    for row in rows("l5r_mean"):
        dice = row["dice"]
        capped = sum(
            min(n, row["keep"]) * comb(dice, n) * p**n * (1 - p) ** (dice - n)
            for p in reach
            for n in range(dice + 1)
        )
        assert 0 < exact(row, "mean_total") - capped < Fraction(1, 10**9)


GENESYS = {
    "ability": "- S S SS A A SA AA",
    "proficiency": "- S S SS SS A SA SA SA AA AA X",
    "boost": "- - S SA AA A",
    "difficulty": "- F FF T T T TT FT",
    "challenge": "- F F FF FF T T FT FT TT TT Y",
    "setback": "- - F F T T",
}


@pytest.mark.parametrize("pool", [(2, 0, 0, 1, 0, 1), (0, 1, 1, 1, 1, 0)])
def test_genesys_checks(pool):
    sizes = dict(zip(GENESYS, pool, strict=True))
    (row,) = rows("genesys_check", **sizes)
    dice = [GENESYS[name].split() for name, size in sizes.items() for _ in range(size)]
    shown = [Counter("".join(throw)) for throw in product(*dice)]
    nets = [(n["S"] + n["X"] - n["F"] - n["Y"], n["A"] - n["T"]) for n in shown]
    assert exact(row, "p_success") == average(s > 0 for s, _ in nets)
    assert exact(row, "p_success_and_advantage") == average(min(net) > 0 for net in nets)
    assert exact(row, "mean_net_advantages") == average(a for _, a in nets)
    assert exact(row, "p_despair") == average(n["Y"] > 0 for n in shown)
