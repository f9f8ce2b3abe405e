"""The OpenD6 tables, against reference values, brute force and the rulebook's rows."""

import csv
import json
import re
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import pipeline

HERE = Path(__file__).parent
SPECS = HERE.parents[1] / "specs"
RULES = ["complication", "cancel_both", "cancel_highest_keep_1", "wild_counts_0"]
WORDS = ["", "", "million", "billion", "trillion", "quadrillion", "quintillion"]


@cache
def rows(table, **settings):
    return pipeline.compute(SPECS / f"opend6/opend6_{table}.yaml", settings=settings).to_pylist()


def lines(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]


def number(printed):
    digits, _, word = printed.replace(",", "").partition(" ")
    return Fraction(digits) * 1000 ** WORDS.index(word) if printed else None


def test_every_reference_value():
    found = {
        (r["critical_failure"], str(r["dice"]), str(r.get("difficulty", ""))): r[column]
        for table, column in [
            ("wild_die", "p_success_exact"),
            ("wild_die_mean", "mean_total_exact"),
        ]
        for r in rows(table)
    }
    assert len(found) == 4 * 20 * 40 + 4 * 50
    reference = list(csv.DictReader(lines(HERE / "opend6_reference.csv")))
    assert {r["option"] for r in reference} == set(RULES)
    for r in reference:
        assert found[r["option"], r["dice"], r["difficulty"]] == r["exact"], r


def explodes_to(target):
    if target <= 1:
        return Fraction(1)
    return (sum(face >= target for face in range(1, 6)) + explodes_to(target - 6)) / 6


def chance(rule, wild, others, target):
    if wild == 6:
        return explodes_to(target - 6 - sum(others))
    kept = sorted([wild, *others])
    if wild == 1:
        kept = dict(zip(RULES, [kept, kept[1:-1], kept[:-1], kept[1:]], strict=True))[rule]
    return Fraction(sum(kept) >= target)


def test_chances_with_pips_match_brute_force():
    for row in rows("wild_die", dice="1..3", pips="2"):
        rule, target = row["critical_failure"], row["difficulty"] - 2
        throws = list(product(range(1, 7), repeat=row["dice"]))
        total = sum(chance(rule, wild, others, target) for wild, *others in throws)
        assert Fraction(row["p_success_exact"]) == total / len(throws), row


def true_mean(rule, dice):
    highest = 6 - sum(Fraction(face, 6) ** (dice - 1) for face in range(1, 6)) if dice > 1 else 0
    lost = dict(zip(RULES, [0, 1 + highest, max(highest, 1), 1], strict=True))[rule]
    return Fraction(7, 2) * (dice - 1) + Fraction(21, 5) - Fraction(lost) / 6


def test_means_and_errors_match_the_closed_form():
    book = list(csv.DictReader(lines(SPECS / "opend6/opend6_die_code.csv")))
    for row in rows("wild_die_mean"):
        rule, dice = row["critical_failure"], row["dice"]
        mean, bonus = true_mean(rule, dice), book[dice - 1]
        five, wild = true_mean(rule, min(dice, 5)), Fraction(21, 5)
        assert Fraction(row["mean_total_exact"]) == mean
        assert Fraction(row["five_d_error_exact"]) == five + int(bonus["five_d"]) - mean
        assert Fraction(row["wild_die_error_exact"]) == wild + int(bonus["wild_die"]) - mean


def test_a_character_point_adds_an_exploding_die():
    for row in rows("wild_die_mean", dice="3", character_points="2"):
        gain = Fraction(row["mean_total_exact"]) - true_mean(row["critical_failure"], 3)
        assert gain == Fraction(42, 5)


def test_the_rulebook_tables_go_on():
    codes = [tuple(row.values()) for row in rows("die_code", dice="1..199 by 2")]
    assert codes == [(n, max(7 * (n - 5) // 2, 0), 7 * (n - 1) // 2) for n in range(1, 200, 2)]
    for row in rows("spell_measure", value="101..200"):
        value = row["value"]
        measure = [10, 15, 25, 40, 60][value % 5] * 10 ** (value // 5 - 1)
        assert int(row["measure_exact"]) == number(row["label"]) == measure
        assert row["value_from_measure"] == value


def test_a_measure_takes_the_first_row_that_covers_it():
    table = rows("spell_measure", value="0..120")
    measures = [Fraction(row["measure_exact"]) for row in table]
    near = [m + Fraction(step, 1000) for m in measures[:-1] for step in (-1, 0, 1)]
    for row in rows("spell_value") + rows("spell_value", measure=",".join(map(str, [0, *near]))):
        value = sum(measure < Fraction(row["measure_exact"]) for measure in measures)
        assert (row["value"], row["label"]) == (value, table[value]["label"]), row


@pytest.mark.parametrize("form", ["csv", "json", "markdown", "table"])
def test_35_rows_have_the_layout_and_numbers_of_opend6_tools(cli, form):
    code, out, err = cli(
        "show", "opend6_spell_measure", "--specs", SPECS, "--rows", 35, "--format", form
    )
    assert code == 0
    assert "Left out: label, value_from_measure" in err
    if form == "json":
        body = [[str(c) for c in row.values() if c is not None] for row in json.loads(out)]
    else:
        header, *body = (line.split() for line in re.sub("[,|]", " ", out).splitlines())
        assert header == ["value", "measure"] * 3
        body = body if form == "csv" else body[1:]
    _, *printed = csv.reader(lines(HERE / "opend6_tools_rows35.csv"))
    assert [list(map(Fraction, row)) for row in body] == [
        [number(cell) for cell in row if cell] for row in printed
    ]


def test_a_thousands_comma_is_not_read_as_two_measures(cli):
    code, _, err = cli("show", "opend6_spell_value", "--set", "measure=1,000")
    assert code == 2
    assert "Write `1000`" in err
