import pytest

from pipeline.errors import LimitError, PipelineError, raise_all
from pipeline.spec.document import read_node
from pipeline.spec.spec import DataFile


def read(text):
    errors = []
    node = read_node(DataFile("t.yaml", text.encode()), errors)
    raise_all(errors)
    return node


def test_an_alias_is_a_copy_of_its_anchor():
    node = read("a: &x {values: [1, 2]}\nb: *x\n")
    node["a"]["values"].clear()
    assert node["b"] == {"values": ["1", "2"]}
    assert node["b"]["values"][1].place == ("t.yaml", 1, 20)


def chain(first, copies, length):
    links = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * copies)}]\n" for n in range(length))
    return f"a0: &a0 {first}\n" + "".join(links)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (chain("x", 9, 12), "100,000 values"),
        (chain("x" * 100_000, 30, 1), "2,000,000 characters"),
        (chain("x", 1, 40), "30 levels"),
    ],
    ids=["wide", "long", "deep"],
)
def test_aliases_that_multiply_are_refused(text, limit):
    with pytest.raises(LimitError, match=limit):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a: &x [*x]\n", "need an anchor"), ("a: &x {n: 1}\nb: {<<: *x}\n", "merges")],
)
def test_an_alias_that_cannot_be_copied_is_refused(text, cause):
    with pytest.raises(PipelineError, match=cause):
        read(text)


@pytest.mark.parametrize("value", ["{d8!, d6!}kh1", "'a' if n else 'b'", "[fire] 2d6"])
def test_a_value_that_yaml_cuts_short_is_shown_mended(value):
    with pytest.raises(PipelineError) as caught:
        read(f"let:\n  r: {value}\n")
    assert f'`r: "{value}"`' in caught.value.fix
    assert read(f'r: "{value}"') == {"r": value}
