"""Reading a dataset through DuckDB and Arrow."""

import shutil

import duckdb
import pytest

from pipeline.dataset.database import connect
from pipeline.dataset.reading import load
from pipeline.errors import CheckError, PipelineError
from pipeline.tables.table import Column

QUERY = "SELECT p_exact FROM sums WHERE dice = 2 AND total = 4"


@pytest.fixture(params=["built", "cloned", "damaged"])
def db(request, out):
    if request.param != "built":
        (out / "odds.duckdb").unlink()
    if request.param == "damaged":
        (out / "odds.duckdb").write_bytes(b"junk")
    with connect(out) as connection:
        yield connection


def test_tables_and_comments_are_there(db):
    assert db.execute(QUERY).fetchall() == [("3/16",)]
    comment = "SELECT comment FROM duckdb_columns() WHERE table_name = 'sums' AND column_name = 'p'"
    assert db.execute(comment).fetchall() == [("It's the chance",)]
    assert db.execute('SELECT count("from") FROM "select"').fetchall() == [(3,)]


def test_a_connection_only_reads_the_dataset(db, out):
    for statement in (
        "DELETE FROM sums",
        "CREATE TABLE t (n INT)",
        "SET enable_external_access = true",
        f"FROM '{out}/csv/sums.csv'",
        f"COPY sums TO '{out}/copy.csv'",
        f"ATTACH '{out}/other.duckdb'",
    ):
        with pytest.raises(duckdb.Error):
            db.execute(statement)


def test_a_stale_database_is_passed_over(out, built, publish, make_table):
    publish(out, make_table("sums", (Column("n", "integer"), [7])))
    shutil.copy(built / "odds.duckdb", out)
    with connect(out) as db:
        assert db.execute("FROM sums").fetchall() == [(7,)]


def test_a_reader_does_not_block_a_build(out, publish, make_table):
    with connect(out) as reader:
        publish(out, make_table("sums", (Column("n", "integer"), [7])))
        assert reader.execute(QUERY).fetchall() == [("3/16",)]
        with connect(out) as later:
            assert later.execute("FROM sums").fetchall() == [(7,)]


def test_a_folder_may_have_any_name(tmp_path, publish, sums):
    out = tmp_path / "it's [my] dice=6 é"
    publish(out, sums)
    with connect(out) as db:
        assert db.execute(QUERY).fetchall() == [("3/16",)]


def test_an_edited_parquet_file_is_not_served(out):
    (out / "odds.duckdb").unlink()
    shutil.copy(out / "parquet/select.parquet", out / "parquet/sums.parquet")
    with pytest.raises(CheckError, match="hash"):
        connect(out)
    with pytest.raises(CheckError, match="hash"):
        load(out, "sums")


def test_a_misspelled_table_gets_a_suggestion(built):
    with pytest.raises(PipelineError, match="Did you mean `sums`"):
        load(built, "sum")
