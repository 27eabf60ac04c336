"""A few weeks of made-up external sessions, to fill the demo's lists, search and usage chart."""

import random
import time
from dataclasses import dataclass

from sandbox.history import Transcript, bar_chart, bash, grep
from sandbox.home import Sandbox

HOUR = 3600
DAYS = 24
MODELS = ("claude-opus-5-6", "claude-opus-5-6", "claude-sonnet-4-5")
LABEL = "*(Generated for the demo, with made-up tokens and cost. None of this happened.)*"

PARTS_BY_PROJECT = {
    "shop": ("checkout", "basket", "discount codes", "invoice export"),
    "weather-api": ("forecast cache", "rate limiter", "station import"),
    "recipes": ("ingredient search", "shopping list", "photo upload"),
    "blog": ("news feed", "comment form", "archive page"),
}


@dataclass(frozen=True)
class Task:
    """A kind of work. Its texts name a `{part}` of a project, or that part's `{module}`."""

    title: str
    branch: str
    prompt: str
    command: str
    output: str
    reply: str


TASKS = (
    Task(
        "Fix a flaky test of the {part}",
        "fix/flaky-test",
        "The test of the {part} fails about one time in ten. Can you find out why?",
        "pytest tests/test_{module}.py --count 20 -q",
        "2 failed, 18 passed in 3.41s",
        "The test reads the clock twice, and fails when a second ends in between. Give the {part} a fixed clock.",
    ),
    Task(
        "Speed up the {part}",
        "speed",
        "Customers say that the {part} feels slow. Where does the time go?",
        "python -m cProfile -s cumtime src/{module}.py | head",
        "412 calls  1.92s  database.fetch_one\n  1 call   0.03s  render",
        "Nearly all of it goes to the database: the {part} makes **one query per row**. One join would do.",
    ),
    Task(
        "Translate the {part}",
        "translations",
        "Which texts of the {part} still lack a translation?",
        "python scripts/missing_texts.py src/{module}.py",
        "fr: 1 missing\nja: 1 missing",
        "Only the button. I suggest “Enregistrer les préférences” in French and “設定を保存する” in Japanese.",
    ),
    Task(
        "Review changes to the {part}",
        "main",
        "Review my changes to the {part} before I merge them.",
        "git diff --stat main -- src/{module}.py",
        " 1 file changed, 24 insertions(+), 9 deletions(-)",
        "Two things in `src/{module}.py`:\n\n1. An empty list raises an error.\n2. The timeout has no test.",
    ),
)
FOLLOW_UPS = (
    ("Is anything else affected?", "No. Nothing outside `src/{module}.py` depends on it."),
    ("How would I test that?", "Start with the empty case in `tests/test_{module}.py`, then add a long one."),
    ("Suggest a line for the changelog.", "“Make the {part} more dependable.”"),
)


def write(sandbox: Sandbox) -> None:
    chance = random.Random("demo")
    jobs = [(project, part, task) for project, parts in PARTS_BY_PROJECT.items() for part in parts for task in TASKS]
    for project, part, task in jobs:
        hours_ago = chance.uniform(4, 24 * DAYS)
        session = begin(sandbox, project, hours_ago, chance.choice(MODELS), task.branch)
        work_on(session, task, part, chance)
    with_subagent(begin(sandbox, "weather-api", hours_ago=2))
    with_image(begin(sandbox, "shop", hours_ago=1))


def begin(sandbox: Sandbox, project: str, hours_ago: float, model: str = MODELS[0], branch: str = "main") -> Transcript:
    folder = sandbox.make_folder(f"code/{project}")
    return Transcript(
        sandbox.home / ".claude", folder, start=time.time() - hours_ago * HOUR, model=model, branch=branch
    )


def finish(session: Transcript, title: str) -> None:
    session.title(f"Demo: {title}")
    session.record_cost()
    session.save()


def work_on(session: Transcript, task: Task, part: str, chance: random.Random) -> None:
    names = {"part": part, "module": part.replace(" ", "_")}
    session.prompt(task.prompt.format_map(names))
    session.call(bash(task.command.format_map(names), task.output), text="I’ll have a look.")
    session.reply(f"{task.reply.format_map(names)}\n\n{LABEL}")
    for prompt, reply in chance.sample(FOLLOW_UPS, chance.randint(0, len(FOLLOW_UPS))):
        session.prompt(prompt)
        session.reply(reply.format_map(names))
    finish(session, task.title.format_map(names))


def with_subagent(session: Transcript) -> None:
    session.prompt("Do we still use Fahrenheit anywhere?")
    with session.subagent("Look for Fahrenheit", "List every place that uses degrees Fahrenheit.") as agent:
        agent.call(
            grep("fahrenheit", "src/station_import.py:41: celsius = from_fahrenheit(reading)"),
            grep("°F", "docs/stations.md:12: Older stations report in °F."),
            text="I’ll search the code and the manual.",
        )
        agent.reply("One use in `src/station_import.py`, and one mention in `docs/stations.md`.")
    session.reply(f"Only the import of older stations does, and it converts to Celsius at once.\n\n{LABEL}")
    finish(session, "A search by a subagent")


def with_image(session: Transcript) -> None:
    session.prompt("These are last week’s orders, Monday to Friday. What stands out?", bar_chart((30, 55, 45, 100, 70)))
    session.reply(f"Thursday had more than three times the orders of Monday.\n\n{LABEL}")
    finish(session, "A question about a picture")
