"""Times calls, and checks each answer outside the time taken."""

import statistics
import time
from collections.abc import Callable
from typing import TypeVar

from bench.results import WrongAnswer

Answer = TypeVar("Answer")

RUNS = 15
POLL_SECONDS = 0.02


def time_once(ask: Callable[[], Answer], check: Callable[[Answer], None]) -> float:
    start = time.perf_counter()
    answer = ask()
    seconds = time.perf_counter() - start
    check(answer)
    return seconds


def median_time(ask: Callable[[], Answer], check: Callable[[Answer], None], runs: int = RUNS) -> float:
    """The median of some runs, after one that only warms up."""
    time_once(ask, check)
    return statistics.median(time_once(ask, check) for _ in range(runs))


def wait_until(what: str, condition: Callable[[], object], patience: float = 60) -> None:
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise WrongAnswer(f"Waited {patience:.0f} s in vain for {what}")
        time.sleep(POLL_SECONDS)
