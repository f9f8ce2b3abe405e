"""Measure whole commands: builds of the dataset and of large tables, and start-up."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.report import Report

_PIPELINE = ("-m", "pipeline")
_LARGE_TABLE = """\
title: A large table whose rows are all of like size
vary: {{bonus: 1..{bonuses}, dice: 1..10, target: 1..100}}
columns: {{p: P((dice)d10 + bonus % 10 >= target)}}
"""
_START_UPS = {
    "`pipeline odds 3d6`": (*_PIPELINE, "odds", "3d6"),
    "The same in icepool": ("-c", "from icepool import d6; print(3 @ d6)"),
    "`pipeline odds '3d6! > 2d8!'`": (*_PIPELINE, "odds", "3d6! > 2d8!"),
    "The same in icepool, cut at 9 explosions": (
        "-c",
        "from icepool import d6, d8; print(3 @ d6.explode() > 2 @ d8.explode())",
    ),
    "`pipeline odds '10d10!!kh5 > 9d10!!kh4'`": (*_PIPELINE, "odds", "10d10!!kh5 > 9d10!!kh4"),
    "The same pools in icepool, cut likewise": (
        "-c",
        "from icepool import d10; x = d10.explode(); print(x.highest(10, 5) > x.highest(9, 4))",
    ),
}


class Usage(NamedTuple):
    seconds: float
    megabytes: float

    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f}", f"{self.megabytes:,.0f}"


def _measure(*arguments: str) -> Usage:
    """Run Python, and sample the resident memory of it and all its descendants."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, *arguments]
    with psutil.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = (child, *child.children(recursive=True))
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.02 if time.perf_counter() - start > 1 else 0.004)
    if child.returncode:
        sys.exit(f"This failed: {' '.join(command)}")
    return Usage(time.perf_counter() - start, peak / 1e6)


def _large_table(folder: Path, rows: int) -> Usage:
    specs = folder / f"specs_{rows}"
    specs.mkdir()
    (specs / "large.yaml").write_text(_LARGE_TABLE.format(bonuses=rows // 1000), encoding="utf-8")
    return _measure(*_PIPELINE, "build", "--specs", str(specs), "--out", str(folder / str(rows)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builds", description=__doc__)
    parser.add_argument("--markdown", action="store_true", help="print the table as Markdown")
    markdown = parser.parse_args().markdown
    packages = ("duckdb", "great-expectations", "pyarrow")
    report = Report(("Command", "Wall time, s", "Peak, MB"), packages, markdown=markdown)
    for label, arguments in _START_UPS.items():
        report.row(label, *min(_measure(*arguments) for _ in range(5)).cells())
    with TemporaryDirectory() as folder:
        for label in ("Cold build of the dataset", "Build with nothing to do"):
            report.row(label, *_measure(*_PIPELINE, "build", "--out", f"{folder}/dataset").cells())
        usages = []
        for rows in (100_000, 1_000_000):
            usages.append(_large_table(Path(folder), rows))
            report.row(f"Build a table of {rows:,} rows", *usages[-1].cells())
    seconds, memory = (large / small for small, large in zip(*usages, strict=True))
    print(f"\nTen times the rows take {seconds:.1f}x the time and {memory:.1f}x the memory.")


if __name__ == "__main__":
    main()
