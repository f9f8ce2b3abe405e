import json
import os
import select
import shutil
import signal
import subprocess
import sys

import pytest

import pipeline

SPEC = """\
title: "[red]Beating[/red] a target | <b>"
vary:
  dice: 1..2
  target: 3..4
let:
  bonus: 0
columns:
  p: P((dice)d6 + bonus >= target)
  margin: mean((dice)d6) - target
  label: "'=' + text(target)"
expect:
  - source: A rulebook
    rows:
      - {dice: 1, target: 3, p: 67%}
      - {dice: 1, target: 4, p: 40%, erratum: A misprint}
"""
PROGRAM = [sys.executable, "-m", "pipeline"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def write_project(folder):
    (folder / "specs" / "demo").mkdir(parents=True)
    (folder / "specs" / "demo" / "beat.yaml").write_text(SPEC)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write_project(folder)
    pipeline.build(specs=folder / "specs", out=folder / "outputs")
    return folder


@pytest.fixture
def built(template, tmp_path, monkeypatch):
    shutil.copytree(template, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    write_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_build_computes_only_what_it_must_and_sums_up(cli, unbuilt):
    holds = "outputs holds 1 table and 4 rows; 2 published values checked, 1 erratum.\n"
    assert cli("build") == (0, f"Computed 1 table. {holds}", "")
    assert cli("build") == (0, f"Computed 0 tables. {holds}", "")
    assert cli("build", "beat", "--force", "--jobs", 1) == (0, f"Computed 1 table. {holds}", "")
    assert cli("check", "--specs", "specs") == (0, f"Every check passed. {holds}", "")


def test_a_wrong_published_value_fails_the_build(cli, unbuilt):
    edit(unbuilt / "specs/demo/beat.yaml", "67%", "68%")
    code, out, err = cli("build")
    assert (code, out) == (1, "")
    assert all(part in err for part in ("beat", "target=3", "A rulebook", "68%", "2/3"))


def test_check_fails_on_an_edited_cell(cli, built):
    edit(built / "outputs/csv/beat.csv", "2/3", "2/5")
    code, _, err = cli("check")
    assert code == 1
    assert "beat.csv" in err


@pytest.mark.parametrize("args", [["check"], ["sql", "select 1"], ["show", "catalog"]])
def test_a_missing_dataset_says_to_build(cli, unbuilt, args):
    code, _, err = cli(*args)
    assert code == 2
    assert "pipeline build" in err


def test_list_has_counts_once_built(cli, built):
    (listed,) = json.loads(cli("list", "--format", "json").out)
    assert list(listed.values())[:4] == ["beat", "demo", 4, 2]
    assert "[red]Beating[/red]" in cli("list").out
    shutil.rmtree("outputs")
    unknown = {"row_count": None, "published_values": None}
    assert json.loads(cli("list", "--format", "json").out) == [listed | unknown]


def test_an_empty_folder_uses_the_packaged_specs_and_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, err = cli("list")
    assert code == 0
    assert "risk_round" in out
    assert "specs that come with the package" in err


def test_show_csv_is_the_stored_file(cli, built):
    stored = (built / "outputs/csv/beat.csv").read_text()
    assert ",-0.5,-1/2,'=4\n" in stored
    assert cli("show", "beat", "--format", "csv") == (0, stored, "")


def test_show_reads_the_built_table_unless_the_flags_call_for_the_spec(cli, built):
    def first_chance(*flags):
        return json.loads(cli("show", "beat", "--format", "json", *flags).out)[0]["p_exact"]

    assert first_chance() == "2/3"
    edit(built / "specs/demo/beat.yaml", "bonus: 0", "bonus: 1")
    assert first_chance() == "5/6"
    assert first_chance("--out", "outputs") == "2/3"
    assert first_chance("--specs", "specs") == "5/6"
    assert first_chance("--set", "bonus=-1") == "1/2"


def test_show_computes_a_table_that_is_not_built_and_writes_nothing(cli, unbuilt):
    code, out, err = cli("show", "beat", "--pivot", "--column", "p")
    assert code == 0
    assert [line.split() for line in out.splitlines()[2:]] == [
        ["1", "66.67%", "50.00%"],
        ["2", "97.22%", "91.67%"],
    ]
    assert "not built" in err
    assert not (unbuilt / "outputs").exists()


def test_show_prints_a_huge_fraction_abridged_or_whole(cli, unbuilt):
    flags = ("show", "beat", "--set", "dice=600", "--set", "target=3600")
    _, out, err = cli(*flags)
    assert "<1e-300%" in out
    assert "(467 digits)" in out
    assert "abridged" in err
    assert f",1/{6**600}," in cli(*flags, "--format", "csv").out


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["show", "baet"], "Did you mean `beat`?"),
        (["show", "beat", "--set", "bonsu=1"], "Did you mean `bonus`?"),
        (["show", "checks", "--set", "a=1"], "nothing to set"),
        (["sql", " ; "], "The query is empty"),
        (["sql", "selec 1"], "syntax error"),
        (["sql", "from baet"], "pipeline list"),
        (["sql", "select q from beat"], "describe TABLE"),
        (["sql", "drop table beat"], "The dataset is read-only"),
        (["sql", "copy beat to 'copy.csv'"], "reads the dataset only"),
        (["sql", "from 'outputs/csv/beat.csv'"], "reads the dataset only"),
    ],
)
def test_bad_requests_name_the_fix(cli, built, args, text):
    code, out, err = cli(*args)
    assert (code, out) == (2, "")
    assert text in err


def test_sql_streams_every_row(cli, built):
    query = "select p_exact, range from beat, range(25000) where dice=2 and target=3 order by 2"
    lines = cli("sql", query, "--format", "csv").out.splitlines()
    assert lines == ["p_exact,range", *(f"35/36,{n}" for n in range(25000))]


@posix_only
@pytest.mark.parametrize("way", ["close", "interrupt"])
def test_a_real_process_stops_quietly(built, way):
    command = [*PROGRAM, "sql", "from range(1000000000)", "--format", "csv"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background passes on an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        assert process.stdout.readline() == b"range\n"
        if way == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.stderr.read() == b""
        assert process.wait() == (141 if way == "close" else 130)


@posix_only
def test_ctrl_c_stops_a_query_that_duckdb_is_running(cli, built):
    cli("sql", "select 1")  # The imports are done before the clock starts.
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        assert cli("sql", "select sum(hash(range)) from range(100000000000)") == (130, "", "")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@posix_only
def test_a_terminal_gets_a_progress_bar(unbuilt):
    screen, terminal = os.openpty()
    shown = b""
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        [*PROGRAM, "build"], stdout=subprocess.PIPE, stderr=terminal, env=environment
    ) as process:
        while process.poll() is None:
            if select.select([screen], [], [], 0.1)[0]:
                shown += os.read(screen, 65536)
        assert process.stdout.read().startswith(b"Computed 1 table.")
    os.close(screen)
    os.close(terminal)
    assert "━" in shown.decode(errors="replace")
