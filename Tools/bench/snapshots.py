"""Measures snapshots of large repositories, beside `git status`."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from bench.options import Options
from bench.results import Result, duration, expect, within
from bench.timing import median_time, time_once, wait_until
from sandbox.checkout import Checkout, allow_scripts
from sandbox.git import git, make_repository
from sandbox.home import Sandbox

FILE_COUNTS = (20_000, 200_000)
FILES_PER_FOLDER = 20
EDITED = 3
ROUNDS = 15


def name_of(number: int) -> str:
    return f"part-{number // 2000}/folder-{number // FILES_PER_FOLDER}/file-{number}.txt"


def make_large_repository(sandbox: Sandbox, count: int) -> Path:
    folder = sandbox.make_folder(f"code/{count}")
    make_repository(sandbox, folder, {name_of(number): f"Line of file {number}\n" * 50 for number in range(count)})
    # Git reads a file again for as long as it is no older than the index.
    time.sleep(1.1)
    git(sandbox, folder, "status")
    return folder


def first_delta(work: Checkout) -> float:
    start = time.perf_counter()
    arrivals = [time.perf_counter() for event in work.client.chat(work.id, "Hello") if event["type"] == "streamEvent"]
    return arrivals[0] - start


def tool_wait(work: Checkout) -> float:
    """From the model's call of a tool until its result."""
    work.expect("Run", "true")
    times = [(event["type"], time.perf_counter()) for event in work.client.chat(work.id, "Run")]
    called = next(at for kind, at in times if kind == "assistant")
    return next(at for kind, at in times if kind == "user" and at > called) - called


def measure_repository(sandbox: Sandbox, count: int) -> Iterator[Result]:
    client, label = sandbox.client(), f"{count:,} files"
    work, start = Checkout(sandbox, client, make_large_repository(sandbox, count)), time.perf_counter()
    yield within(f"{label}, the first tool's wait", tool_wait(work), 5)
    stores = sandbox.home / ".ils/snapshots"
    wait_until(
        "the first snapshot",
        lambda: any(work.folder.name in each.read_text() for each in stores.glob("*/*/*/progress.json")),
        600,
    )
    yield Result(f"{label}, the first snapshot: {duration(time.perf_counter() - start)}")

    edited = [name_of(number * (count // EDITED)) for number in range(EDITED)]
    prompt = work.turn("\n".join(f"echo more >> {name}" for name in edited))
    wanted = dict.fromkeys(edited, "modified")
    wait_until(
        "the turn's changes", lambda: "still running" not in str(work.call("GET", f"/changes?messageId={prompt}"))
    )
    listing = median_time(lambda: work.changed("turn", prompt), lambda found: expect("The turn", found, wanted))
    yield within(f"{label}, a turn's file list", listing, 0.05)

    ours, theirs = [], []
    for _ in range(ROUNDS):
        for name in edited:
            with (work.folder / name).open("a") as file:
                file.write("more\n")
        theirs.append(
            time_once(
                lambda: work.git("status", "--porcelain"), lambda found: expect("Status", found.count("\n") + 1, EDITED)
            )
        )
        ours.append(time_once(lambda: work.changed("start"), lambda found: expect("The snapshot", found, wanted)))
    snapshot, status = statistics.median(ours), statistics.median(theirs)
    figures = f"{duration(snapshot)}, git status {duration(status)}, {snapshot / status:.2f} times (at most 2)"
    yield Result(f"{label}, a snapshot with its list of changes: {figures}", snapshot <= 2 * status)

    # No snapshot is taken of a home folder.
    plain, fresh = Checkout(sandbox, client, sandbox.home), Checkout(sandbox, client, work.folder)
    rounds = []
    for _ in range(ROUNDS + 1):
        rounds.append((first_delta(plain), first_delta(fresh)))
        time.sleep(3 * snapshot)
    added = statistics.median(each[1] for each in rounds[1:]) - statistics.median(each[0] for each in rounds[1:])
    yield within(f"{label}, added to the first delta", added, 0.01)


def measure(options: Options) -> Iterator[Result]:
    for count in FILE_COUNTS:
        with Sandbox(options.ils) as sandbox:
            allow_scripts(sandbox)
            git(sandbox, sandbox.home, "config", "--global", "gc.auto", "0")
            sandbox.start()
            yield from measure_repository(sandbox, max(100, int(count * options.scale)))
