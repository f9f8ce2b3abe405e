"""The workloads, and how one side runs one of them.

`python -m benchmarks.workloads SIDE NAME CAP` times one run and prints it as JSON.
"""

import gc
import hashlib
import json
import os
import pkgutil
import signal
import sys
import time
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import yaml

OURS = "pipeline"
PEERS = ("icepool", "dyce")


class Workload(NamedTuple):
    """A spec in specs/, and the function of the same name in each peer's module."""

    name: str
    peers: tuple[str, ...] = PEERS  # The likely winner is first, so the other can be cut short.
    in_mean: bool = True

    @property
    def path(self) -> Path:
        return Path(__file__).parent / "specs" / f"{self.name}.yaml"

    @property
    def spec(self) -> Any:
        return yaml.safe_load(self.path.read_text(encoding="utf-8"))

    def run(self, side: str, size: int) -> Any:
        """An Arrow table from our side, or a list of rows from a peer."""
        if side == OURS:
            return import_module(OURS).compute(self.path, settings={"size": size})
        return list(getattr(import_module(f"benchmarks.with_{side}"), self.name)(size))


WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("sums", PEERS[::-1]),
        Workload("many_dice"),
        Workload("large_dice"),
        Workload("keep"),
        Workload("opend6"),
        Workload("risk_rounds"),
        Workload("risk_battles"),
        Workload("farkle", PEERS[::-1]),
        Workload("matching", PEERS[::-1]),
        Workload("race", peers=("icepool",)),
        Workload("mixed_wins", in_mean=False),
        Workload("one_roll", in_mean=False),
    )
}


def sorted_rows(result: Any) -> list[tuple[Any, ...]]:
    """Either side's result, in one form."""
    if isinstance(result, list):
        return sorted(result)
    return sorted(zip(*result.to_pydict().values(), strict=True))


def _import_everything(side: str) -> None:
    if side != OURS:
        import_module(f"benchmarks.with_{side}")
        return
    for module in pkgutil.walk_packages(import_module(OURS).__path__, f"{OURS}."):
        if module.name.split(".")[1] in {"exact", "language", "spec", "tables"}:
            import_module(module.name)
    for name in ("flint", "pandas", "pyarrow.compute"):  # Arrow imports pandas on first use.
        import_module(name)


def _time(side: str, workload: Workload, cap: float) -> dict[str, object]:
    size = workload.spec["let"]["size"]
    _import_everything(side)
    warnings.simplefilter("ignore")  # dyce warns that `survey` is experimental.
    gc.collect()
    gc.freeze()  # Or the collector would charge the run for walking the imported modules.
    start = time.process_time()

    def stop_if_over(*_: object) -> None:
        if cap and time.process_time() - start > cap:
            print(json.dumps({"seconds": cap, "digest": None}), flush=True)
            os._exit(0)

    # A timer on CPU time would be simpler, but on Linux it makes the CPU clock coarse.
    signal.signal(signal.SIGALRM, stop_if_over)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    result = workload.run(side, size)
    seconds = time.process_time() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    digest = hashlib.sha256(repr(sorted_rows(result)).encode()).hexdigest()
    return {"seconds": seconds, "digest": digest}


if __name__ == "__main__":
    print(json.dumps(_time(sys.argv[1], WORKLOADS[sys.argv[2]], float(sys.argv[3]))))
