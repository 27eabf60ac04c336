"""What a measure reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    text: str
    # None for a figure that has no target.
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        return f"{verdict:7}{self.text}"


class WrongAnswer(Exception):
    """A wrong or missing answer, whose timing is not reported."""


def report(name: str, measure: Callable[[], Iterator[Result]]) -> bool:
    """Prints each result as it comes, and returns whether all was well."""
    print(f"\n{name}", flush=True)
    is_well = True
    try:
        for result in measure():
            print(result, flush=True)
            is_well &= result.is_met is not False
    except WrongAnswer as error:
        print("WRONG ", error)
        return False
    return is_well


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise WrongAnswer(f"{what}: expected {wanted!r:.300}, found {found!r:.300}")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def within(job: str, seconds: float, limit: float) -> Result:
    return Result(f"{job}: {duration(seconds)} (within {duration(limit)})", seconds <= limit)


def faster(job: str, seconds: float, peer: str, peer_seconds: float, factor: int) -> Result:
    ratio = peer_seconds / seconds
    figures = f"{duration(seconds)}, {peer} {duration(peer_seconds)}"
    return Result(f"{job}: {figures}, {ratio:,.1f} times as fast (at least {factor:,})", ratio >= factor)
