"""From a spec's expressions to typed columns."""

import pyarrow as pa
import pytest

import pipeline


@pytest.fixture
def compute(tmp_path):
    def table(text):
        path = tmp_path / "table.yaml"
        path.write_text(f"title: A table\n{text}\n", encoding="utf-8")
        return pipeline.compute(path)

    return table


def test_types_follow_the_expression_and_not_the_values(compute):
    table = compute(
        "vary: {n: [2, 4]}\ncolumns:\n"
        "  half: n / 2\n  whole: n // 3\n  big: n > 2\n  word: text(n / 8) + 'é'\n  root: sd(d(n))"
    )
    assert table.schema.field("half").type == pa.float64()
    assert table.to_pydict() == {
        "n": [2, 4],
        "half": [1.0, 2.0],
        "half_exact": ["1", "2"],
        "whole": [0, 1],
        "big": [False, True],
        "word": ["0.25é", "0.5é"],
        "root": [0.5, 1.25**0.5],
        "root_exact": ["1/2", None],
    }


def test_keys_use_earlier_keys_outcomes_and_where(compute):
    table = compute(
        "vary: {n: 1..2, total: outcomes(r)}\nwhere: total != 3\nlet: {r: (n)d2}\n"
        "columns: {p: P(r == total), twice: 2 * p}"
    )
    assert table.select(["n", "total", "twice_exact"]).to_pydict() == {
        "n": [1, 1, 2, 2],
        "total": [1, 2, 2, 4],
        "twice_exact": ["1", "1", "1/2", "1/2"],
    }


def test_every_error_comes_at_once_with_its_place(compute):
    with pytest.raises(pipeline.PipelineError) as raised:
        compute("columns:\n  a: 3d6\n  b: P(z > 1)\n  c: mean(d6")
    for expected in (":3:6: A column must", ":4:8: `z` is not defined", ":5:13: The expression"):
        assert expected in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("columns: {x: 6^30}", r"too large for BIGINT(.|\n)*\) / 1"),
        ("vary: {n: -1..1}\ncolumns: {x: 2^n}", r"not a whole number(.|\n)*\) / 1"),
        ("columns: {x: 10^400 / 1}", "too large for a DOUBLE"),
        ("vary: {n: 0..2}\ncolumns: {x: 1 / n}", "can be 0.*n = 0"),
        ("vary: {n: 0..2}\ncolumns: {x: P(d6 > 1 / n)}", "can be 0.*n = 0"),
        ("vary: {n: 3..1}\ncolumns: {x: n}", "no rows"),
        ("vary: {n: outcomes(d6!)}\ncolumns: {x: n}", "endlessly many"),
        ("vary: {a: 1..100000, b: 1..100000}\ncolumns: {x: a}", "5,000,000 rows"),
        ("vary: {a: 1..100000, b: 1..a}\ncolumns: {x: a}", "5,000,000 rows"),
        ("let: {a: b, b: a}\ncolumns: {x: a}", "in terms of itself"),
    ],
)
def test_errors(compute, text, message):
    with pytest.raises(pipeline.PipelineError, match=message):
        compute(text)


def test_a_sum_in_place_of_a_pool_gets_a_warning():
    assert "pool(" in pipeline.odds("count(2d6 + d8, 6)").warnings[0]
    assert not pipeline.odds("count(pool(2d6, d8), 6)").warnings
