"""Runs the chosen scenarios, and exits with 1 if one finds a fault."""

import argparse
import random
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench.results import Result, report
from sandbox.home import RELEASE_BUILD, Sandbox
from stress import clients, commits, disk, growth, kills, leaks, limits, restarts, streams

SCENARIOS: dict[str, Callable[[Sandbox, random.Random], Iterator[Result]]] = {
    "streams": streams.crowd,
    "disconnects": streams.disconnects,
    "kills": kills.run,
    "restarts": restarts.run,
    "large-messages": restarts.large_messages,
    "long-turn": restarts.long_turn,
    "loops": restarts.loops,
    "commits": commits.run,
    "disk": disk.run,
    "clients": clients.run,
    "limits": limits.run,
    "growth": growth.run,
    "leaks": leaks.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="stress", description="Puts ILS under load and through faults.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"any of {', '.join(SCENARIOS)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ils", type=Path, default=RELEASE_BUILD, help="the server (default: the release build)")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    outcomes = []
    for name in given.scenarios or SCENARIOS:
        with Sandbox(given.ils.resolve()) as sandbox:
            outcomes.append(report(name, partial(SCENARIOS[name], sandbox, random.Random(given.seed))))
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
