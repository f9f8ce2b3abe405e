"""Time each workload beside icepool and dyce, and check that the results are equal."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.report import Report
from benchmarks.workloads import OURS, PEERS, WORKLOADS, Workload


class Timing(NamedTuple):
    seconds: float
    digest: str | None  # None if the run was stopped, which makes `seconds` a lower bound.

    def __str__(self) -> str:
        return f"{'' if self.digest else '> '}{self.seconds * 1000:,.1f}"


def _best(side: str, name: str, repeat: int, cap: float) -> Timing:
    """The quickest of `repeat` runs, each in a new process. A cap of 0 is no cap."""
    command = [sys.executable, "-m", "benchmarks.workloads", side, name, str(cap)]
    runs: list[Timing] = []
    while len(runs) < repeat and all(run.digest for run in runs):
        done = subprocess.run(
            command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, check=False
        )
        if done.returncode:
            sys.exit(f"{name}: {side} failed.")
        runs.append(Timing(**json.loads(done.stdout)))
    return min(runs, key=lambda run: run.seconds)


def _compare(workload: Workload, repeat: int, cap: float) -> tuple[Timing, dict[str, Timing]]:
    ours, peers = _best(OURS, workload.name, repeat, 0), {}
    for peer in workload.peers:
        peers[peer] = timing = _best(peer, workload.name, repeat, cap)
        if timing.digest not in {None, ours.digest}:
            sys.exit(f"{workload.name}: the result differs from that of {peer}.")
        cap = min(cap, max(1.0, 1.25 * timing.seconds))  # Only the faster peer counts.
    return ours, peers


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--only", action="append", choices=WORKLOADS, metavar="NAME", help=", ".join(WORKLOADS))
    add("--repeat", type=int, default=1, metavar="N", help="take the best of N runs")
    add("--cap", type=float, default=60, metavar="SECONDS", help="a peer's CPU time (default 60)")
    add("--markdown", action="store_true", help="print the table as Markdown")
    options = parser.parse_args()
    if options.repeat < 1 or not options.cap > 0:
        parser.error("--repeat and --cap must be above 0")
    return options


def main() -> None:
    options = _arguments()
    headings = ("Workload", "Ours, ms", *(f"{peer}, ms" for peer in PEERS), "Ratio")
    report = Report(headings, ("python-flint", "pyarrow", *PEERS), markdown=options.markdown)
    ratios, unchecked, bound = [], [], ""
    for name in dict.fromkeys(options.only or WORKLOADS):
        workload = WORKLOADS[name]
        ours, peers = _compare(workload, options.repeat, options.cap)
        faster = min(peers.values(), key=lambda timing: timing.seconds)
        ratio, mark = faster.seconds / ours.seconds, "" if faster.digest else "> "
        title = workload.spec["title"] + ("" if workload.in_mean else " (extra)")
        cells = (str(peers.get(peer, "cannot")) for peer in PEERS)
        report.row(title, str(ours), *cells, f"{mark}{ratio:.{1 if ratio >= 1 else 2}f}x")
        if workload.in_mean:
            ratios.append(ratio)
            bound = bound or mark
        if not any(timing.digest for timing in peers.values()):
            unchecked.append(name)
    if ratios:
        mean = geometric_mean(ratios)
        print(f"\nGeometric mean of {len(ratios)}, without the extras: {bound}{mean:.1f}x.")
    if unchecked:
        print(f"Results not compared, as no peer finished: {', '.join(unchecked)}.")


if __name__ == "__main__":
    main()
