"""The benchmark's specs and the peers' programs give equal results. Nothing is timed."""

import pytest

from benchmarks.workloads import OURS, WORKLOADS, sorted_rows

# Farkle needs six dice for a straight, and the race needs enough squares to meet a snake.
SIZES = {"farkle": 6, "race": 50, "matching": 12, "mixed_wins": 2}
CASES = [(name, peer) for name, workload in WORKLOADS.items() for peer in workload.peers]


@pytest.mark.filterwarnings("ignore::dyce.lifecycle.ExperimentalWarning")
@pytest.mark.parametrize(("name", "peer"), CASES)
def test_a_peer_gets_the_same_rows(name, peer):
    workload, size = WORKLOADS[name], SIZES.get(name, 5)
    ours = sorted_rows(workload.run(OURS, size))
    assert ours
    assert ours == sorted_rows(workload.run(peer, size))
