"""Inputs whose cost could grow faster than their size, under a cap on the server's memory and on time."""

import json
import random
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bench.memory import peak_memory
from bench.results import Result, duration, megabytes
from sandbox.client import Client
from sandbox.history import Transcript
from sandbox.home import Sandbox
from stress import watch, wire
from stress.limits import CAP, MB

Answer = TypeVar("Answer")

REPLIES = {
    "A link definition with many uses": f"[a]: https://a.b/{'x' * 7000}\n\n" + "[a] " * 100_000,
    "A bare link with 100 KB of brackets": "www.a.b/" + ")" * 100_000,
    "A table of 3,125 columns": "|a" * 3125 + "\n" + "|-" * 3125 + "\nb" * 3125,
    "One word of 1 MB": "x" * MB,
}
PAGE_SECONDS = 1
HEALTH_SECONDS = 0.1


def timed(work: Callable[[], Answer]) -> tuple[Answer, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def page(name: str, transcript: Transcript, client: Client, size_limit: int) -> Result:
    """Meanwhile another client asks for the server's health."""
    transcript.save()
    with ThreadPoolExecutor() as pool:
        loading, slowest = pool.submit(timed, lambda: client.page(f"/sessions/{transcript.id}")), 0.0
        while not loading.done():
            slowest = max(slowest, timed(lambda: client.page("/health"))[1])
    html, seconds = loading.result()
    figures = f"a page of {megabytes(len(html))} in {duration(seconds)}, /health at most {duration(slowest)}"
    return Result(f"{name}: {figures}", len(html) < size_limit and seconds < PAGE_SECONDS and slowest < HEALTH_SECONDS)


def huge_body(sandbox: Sandbox, client: Client, element: str) -> Result:
    body = ('{"prompt":"a","attachments":[' + f"{element}," * (31 * MB // (len(element) + 1)) + element + "]}").encode()
    before = peak_memory(watch.server_pid(sandbox))
    status, _ = wire.ask(client, "POST", "/chat/stream", body)
    growth = peak_memory(watch.server_pid(sandbox)) - before
    return Result(
        f"31 MB of {element}: {status}, with {megabytes(growth)} more", status == 413 and growth < 2 * len(body)
    )


def many_settings(sandbox: Sandbox, client: Client) -> Result:
    seconds = []
    for count in 5000, 20_000:
        rules, variables = [f"Bash(tool{n}:*)" for n in range(count)], {f"NAME_{n}": "value" for n in range(count)}
        settings = {"permissions": {"allow": rules}, "env": variables}
        (sandbox.make_folder(".claude") / "settings.json").write_text(json.dumps(settings))
        (status, reply), taken = timed(lambda: wire.ask(client, "GET", "/config/effective"))
        if status != 200 or len(reply["data"]["rules"]) != count:
            return Result(f"{count:,} rules and variables: {status} {reply.get('reason')}", False)
        seconds.append(taken)
    figures = f"5,000 in {duration(seconds[0])}, 20,000 in {duration(seconds[1])}"
    return Result(f"Rules and variables: {figures}", seconds[1] < 5 * seconds[0])


def run(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    sandbox.start()
    client = sandbox.client()
    # The first one waits for Claude Code's version.
    client.page("/health")
    yield many_settings(sandbox, client)
    # Only now, since children would inherit the cap.
    resource.prlimit(watch.server_pid(sandbox), resource.RLIMIT_DATA, (CAP, CAP))
    for element in "0", '{"data":""}':
        yield huge_body(sandbox, client, element)
    for name, reply in REPLIES.items():
        transcript = Transcript(sandbox.home / ".claude", sandbox.project)
        transcript.prompt(name)
        transcript.reply(reply)
        yield page(name, transcript, client, size_limit=5 * len(reply) + MB // 10)
    transcript = Transcript(sandbox.home / ".claude", sandbox.project)
    for _number in range(50):
        transcript.prompt("a line of a log\n" * (MB // 16))
    yield page("Fifty pasted logs of 1 MB", transcript, client, size_limit=MB // 2)
