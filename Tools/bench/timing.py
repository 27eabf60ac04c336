"""Times calls, and checks each answer outside the time taken."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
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


def cpu_seconds(pid: int) -> float:
    """The process's CPU time over all threads, excluding child processes, to a hundredth of a second."""
    if sys.platform == "darwin":
        [(minutes, seconds)] = re.findall(r"(\d+):([\d.]+)", subprocess.getoutput(f"ps -o time= -p {pid}"))
        return 60 * int(minutes) + float(seconds)
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / 100
