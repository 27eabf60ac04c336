"""Commits against a real git in a terminal: races, kills at each step, and a huge one."""

import os
import random
import signal
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from bench.results import Result, duration, expect
from sandbox.git import git, make_repository
from sandbox.home import Sandbox
from sandbox.waiting import eventually

RACES = 200
FILES = 30_000
# The clean filter runs while the files are staged, and the last but one hook as the branch moves.
STEPS = ["filter", "pre-commit", "prepare-commit-msg", "commit-msg", "reference-transaction", "post-commit"]


class Repository:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, self.folder = sandbox, sandbox.project
        make_repository(sandbox, self.folder, {name: "start" for name in ("a", "b", "terminal")})
        sandbox.start()
        self.client = sandbox.client()
        session = self.client.call("POST", "/sessions", {"path": str(self.folder), "trust": True})
        self.route = f"/projects/{session['projectId']}/git"

    def git(self, *arguments: str) -> str:
        return git(self.sandbox, self.folder, *arguments)

    def commit_in_ils(self, name: str, delay: float = 0) -> bool | None:
        """Whether ILS says that it committed, or None if it gave no answer."""
        time.sleep(delay)
        try:
            self.client.call("POST", f"{self.route}/commit", {"message": name, "paths": [name]})
        except RuntimeError:
            return False
        except (OSError, HTTPException):
            return None
        return True

    def commit_in_terminal(self, name: str, delay: float, is_staged_first: bool) -> bool:
        time.sleep(delay)
        script = f"git add {name} && git commit -m {name}" if is_staged_first else f"git commit -m {name} {name}"
        done = subprocess.run(script, shell=True, cwd=self.folder, env=self.sandbox.environment, capture_output=True)
        return done.returncode == 0

    def is_committed(self, name: str) -> bool:
        return self.git("show", f"HEAD:{name}") == (self.folder / name).read_text()

    def expect_index_in_step(self, *names: str) -> None:
        expect("staged differences", self.git("diff", "--cached", "--name-only", "--", *names), "")
        expect("git's lock left behind", (self.folder / ".git/index.lock").exists(), False)


def run(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    repository = Repository(sandbox)
    yield races(repository, chance)
    yield kills(repository)
    yield huge(repository)


def races(repository: Repository, chance: random.Random) -> Result:
    made = refused = 0
    with ThreadPoolExecutor() as pool:
        for number in range(RACES):
            for name in "a", "b", "terminal":
                (repository.folder / name).write_text(str(number))
            delays = [chance.uniform(0, limit) for limit in (0.02, 0.02, 0.25)]
            commits: dict[str, Future[bool | None]] = {
                "a": pool.submit(repository.commit_in_ils, "a", delays[0]),
                "b": pool.submit(repository.commit_in_ils, "b", delays[1]),
                "terminal": pool.submit(repository.commit_in_terminal, "terminal", delays[2], chance.random() < 0.5),
            }
            answers = {name: commit.result() for name, commit in commits.items()}
            expect(f"what race {number} committed", {name: repository.is_committed(name) for name in answers}, answers)
            repository.expect_index_in_step("a", "b")
            repository.git("reset", "--quiet")
            made, refused = made + sum(map(bool, answers.values())), refused + list(answers.values()).count(False)
    return Result(
        f"{RACES} races of two ILS commits and a terminal's: {made} made, {refused} refused, none undone", True
    )


def kills(repository: Repository) -> Result:
    sandbox, held, go = repository.sandbox, repository.sandbox.home / "held", repository.sandbox.home / "go"
    hold = f"ps -o pgid= $$ >{held}.new; mv {held}.new {held}; until [ -e {go} ]; do sleep 0.02; done"
    (repository.folder / ".git/info/attributes").write_text("a filter=hold\n")
    ways = ["SIGTERM", "SIGKILL", "SIGTERM to git too", "SIGKILL to git too"]
    for step, way in [(step, way) for step in STEPS for way in ways]:
        (repository.folder / "a").write_text(f"{step} {way}")
        hook = repository.folder / ".git/hooks" / step
        # Listing the changes may run the filter too, and the branch has moved only at "committed".
        only = {"filter": '[ -z "$GIT_INDEX_FILE" ] ||', "reference-transaction": '[ "$1" != committed ] ||'}.get(
            step, ""
        )
        hook.write_text(f"#!/bin/sh\n{only} {{ {hold}; }}\n")
        hook.chmod(0o755)
        repository.git("config", "filter.hold.clean", f"{hook} </dev/null; cat" if step == "filter" else "cat")
        with ThreadPoolExecutor() as pool:
            commit = pool.submit(repository.commit_in_ils, "a")
            eventually(held.exists)
            how = signal.Signals[way.split()[0]]
            if way.endswith("too"):
                with suppress(ProcessLookupError):
                    os.killpg(int(held.read_text()), how)
            sandbox.stop(how)
            answer = commit.result()
        go.touch()
        sandbox.start()
        listed = [file["path"] for file in repository.client.call("GET", repository.route)["files"]]
        is_committed = repository.is_committed("a")
        expect(f"the answer after {way} in {step}", answer in (is_committed, None), True)
        expect(f"no answer after {way} in {step}", answer is None and how == signal.SIGTERM, False)
        expect(f"the changes after {way} in {step}", "a" in listed, not is_committed)
        repository.expect_index_in_step()
        for file in hook, held, go:
            file.unlink()
    return Result(f"{len(STEPS) * len(ways)} kills, at each step of a commit: answer, branch and index agree", True)


def huge(repository: Repository) -> Result:
    (repository.folder / "many").mkdir()
    for number in range(FILES):
        (repository.folder / f"many/{number}").write_text(str(number))
    began = time.monotonic()
    repository.client.call("POST", f"{repository.route}/commit", {"message": "Many"})
    seconds = time.monotonic() - began
    expect("what is left to commit", repository.git("status", "--porcelain"), "")
    return Result(f"a commit of {FILES:,} new files: {duration(seconds)}, and nothing is left to commit", True)
