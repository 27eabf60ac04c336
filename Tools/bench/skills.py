"""Lists and counts thousands of skills."""

import random
from collections.abc import Iterator
from functools import partial

from bench.options import Options
from bench.results import Result, expect, within
from bench.server import Server
from bench.timing import median_time
from sandbox.history.text import Writer
from sandbox.home import Sandbox
from sandbox.model import Json

SKILLS = 3000
PAGE = 50
LIMIT_SECONDS = 0.02


def measure(options: Options) -> Iterator[Result]:
    with Sandbox(options.ils) as sandbox:
        descriptions = write_skills(sandbox)
        server = Server(sandbox)
        server.start()
        listing = median_time(partial(server.get, f"/skills?limit={PAGE}"), partial(check_page, descriptions))
        yield within(f"List {PAGE} of {SKILLS:,} skills", listing, LIMIT_SECONDS)
        counting = median_time(partial(server.get, "/stats"), check_stats)
        yield within(f"Stats with {SKILLS:,} skills", counting, LIMIT_SECONDS)


def write_skills(sandbox: Sandbox) -> dict[str, str]:
    """Returns each skill's description by its name."""
    writer = Writer(random.Random("skills"))
    descriptions = {f"skill-{number}": f"Use when {writer.words(25)}" for number in range(SKILLS)}
    for name, description in descriptions.items():
        body = f"# {name}\n\n{writer.prose(25)}\n\n```\n{writer.code(15)}\n```\n"
        file = sandbox.make_folder(f".claude/skills/{name}") / "SKILL.md"
        file.write_text(f"---\nname: {name}\ndescription: {description}\n---\n\n{body}", encoding="utf-8")
    return descriptions


def check_page(descriptions: dict[str, str], page: Json) -> None:
    expect("Skills in all", page["total"], SKILLS)
    listed = {skill["name"]: skill.get("description") for skill in page["items"]}
    expect("Skills on the page", len(listed), PAGE)
    expect("Their descriptions", listed, {name: descriptions.get(name, "no such skill") for name in listed})


def check_stats(stats: Json) -> None:
    expect("Skills in the stats", stats["skills"]["total"], SKILLS)
