"""Decides which sessions a history has, in which projects and of what size."""

import random
from dataclasses import dataclass, field
from typing import Self

from sandbox.history.text import Writer

# The spread of the log of a session's size: most are short, and a few are a hundred times the median.
SIZE_SPREAD = 1.2
RARE_WORD_SESSIONS = 7


@dataclass(frozen=True)
class Shape:
    sessions: int
    projects: int
    # In bytes: of all files, and of the largest transcript among them.
    size: int
    largest: int
    days: int = 29

    def scaled(self, factor: float) -> Self:
        sessions, projects = (max(1, round(count * factor)) for count in (self.sessions, self.projects))
        return type(self)(sessions, projects, round(self.size * factor), round(self.largest * factor), self.days)


HEAVY_USE = Shape(sessions=22_000, projects=374, size=2_200_000_000, largest=196_000_000)


@dataclass
class SessionPlan:
    seed: str
    size: int
    # Which of the rare word's occurrences it has, if any.
    rare_word_place: int | None = None
    is_largest: bool = False


@dataclass
class Batch:
    """Sessions of one project, which one process writes."""

    cwd: str
    sessions: list[SessionPlan] = field(default_factory=list)


def plan(shape: Shape, seed: int) -> list[Batch]:
    """The batches, the longest first so that the processes end together."""
    chance = random.Random(seed)
    writer = Writer(chance)
    projects = [Batch(f"/srv/code/{writer.identifier()}-{number}") for number in range(shape.projects)]
    # As with words, a few projects have most of the sessions. Every project has one.
    weights = [1 / rank for rank in range(1, shape.projects + 1)]
    homes = projects[1:] + chance.choices(projects, weights, k=shape.sessions - shape.projects)
    for home, session in zip(homes, ordinary_sessions(shape, seed, chance), strict=True):
        home.sessions.append(session)
    return [Batch(projects[0].cwd, [SessionPlan(f"{seed} largest", shape.largest, is_largest=True)]), *projects]


def ordinary_sessions(shape: Shape, seed: int, chance: random.Random) -> list[SessionPlan]:
    weights = [chance.lognormvariate(0, SIZE_SPREAD) for _ in range(shape.sessions - 1)]
    total, size = sum(weights), shape.size - shape.largest
    sessions = [SessionPlan(f"{seed} {number}", round(size * weight / total)) for number, weight in enumerate(weights)]
    for place, session in enumerate(chance.sample(sessions, min(RARE_WORD_SESSIONS, len(sessions)))):
        session.rare_word_place = place
    return sessions
