"""Clocks and table rows for the benchmarks."""

import time
import tracemalloc
from collections.abc import Callable
from statistics import median

SEED = 8128  # of the made-up tables; change it after tuning any code on them
HEADER = "| What | Ours, ms | Peer, ms | Peer ÷ ours | Note |\n|---|---|---|---|---|"


def seconds(*calls: Callable[[], object], budget: float = 1.0) -> list[float]:
    """Return each call's median time. They take turns, so that a slow spell hits all alike."""
    times: list[list[float]] = [[] for _ in calls]
    while len(times[0]) < 2 or (len(times[0]) < 30 and sum(map(sum, times)) < budget):
        for call, own in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
        if sum(map(sum, times)) > max(10, 2 * budget):
            return [own[-1] for own in times]
    return [median(own[1:]) for own in times]  # the first turn warms up


def peak_megabytes(call: Callable[[], object]) -> float:
    """The most that Python and numpy hold at once during the call, beyond what they held before."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def row(what: str, ours: float, peer: float, note: str = "") -> float:
    cells = [f"{1000 * t:,.{int(t < 0.1)}f}" for t in (ours, peer)]
    print(f"| {what} | {' | '.join(cells)} | {peer / ours:.2f} | {note} |", flush=True)
    return peer / ours
