"""Runs the chosen groups of measures, and exits with 1 if a target is missed or an answer is wrong."""

import os
import platform
import signal
import sys
from collections.abc import Callable, Iterator

from bench import chat, history, page, skills
from bench.options import Options, parse_options
from bench.results import Result, WrongAnswer

Group = Callable[[Options], Iterator[Result]]

GROUPS: dict[str, Group] = {
    "chat": chat.measure,
    "history": history.measure,
    "page": page.measure,
    "skills": skills.measure,
}


def run(group: Group, options: Options) -> bool:
    """Prints each result as it comes, and returns whether all was well."""
    is_well = True
    try:
        for result in group(options):
            print(result, flush=True)
            is_well &= result.is_met is not False
    except WrongAnswer as error:
        print("WRONG ", error)
        return False
    return is_well


def main() -> None:
    # So that gigabytes of scratch files are deleted on this signal too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = parse_options(list(GROUPS))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    outcomes = []
    for name in options.groups:
        print(f"\n{name}", flush=True)
        outcomes.append(run(GROUPS[name], options))
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
