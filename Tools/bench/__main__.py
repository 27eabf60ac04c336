"""Runs the chosen groups of measures, and exits with 1 if a target is missed or an answer is wrong."""

import os
import platform
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial

from bench import chat, history, machines, page, phone, skills, snapshots, tasks, terminal, tls, twicc
from bench.options import Options, parse_options
from bench.results import Result, report

Group = Callable[[Options], Iterator[Result]]

GROUPS: dict[str, Group] = {
    "chat": chat.measure,
    "tls": tls.measure,
    "history": history.measure,
    "machines": machines.measure,
    "page": page.measure,
    "skills": skills.measure,
    "snapshots": snapshots.measure,
    "tasks": tasks.measure,
    "terminal": terminal.measure,
    "phone": phone.measure,
}
# These run only when they are named.
OPTIONAL: dict[str, Group] = {"twicc": twicc.measure}


def main() -> None:
    # So that gigabytes of scratch files are deleted on this signal too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = parse_options(list(GROUPS), list(OPTIONAL))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    outcomes = [report(name, partial((GROUPS | OPTIONAL)[name], options)) for name in options.groups]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
