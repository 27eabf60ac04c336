"""The benchmark's command line."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from sandbox.home import RELEASE_BUILD


@dataclass(frozen=True)
class Options:
    groups: list[str]
    ils: Path
    cache: Path | None
    scale: float


def parse_options(groups: list[str], optional: list[str]) -> Options:
    parser = argparse.ArgumentParser(prog="bench", description="Measures ILS beside its peers.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep the generated histories here between runs")
    parser.add_argument("--scale", type=float, default=1, help="of the histories; the targets are meant for 1")
    parser.add_argument("--ils", type=Path, default=RELEASE_BUILD, help="the server (default: the release build)")
    given = parser.parse_args()
    if unknown := set(given.groups) - {*groups, *optional}:
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    if given.scale <= 0:
        parser.error("--scale must be above 0")
    if not given.ils.is_file():
        parser.error(f"there is no server at {given.ils}")
    return Options(given.groups or groups, given.ils.resolve(), given.cache and given.cache.resolve(), given.scale)
