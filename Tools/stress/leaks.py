"""Whether memory and descriptors stay level over many requests."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from bench.results import Result, expect
from sandbox.client import Client
from sandbox.home import Sandbox
from stress import watch, wire

# Memory still rises by a megabyte in the second ten thousand requests, and far more slowly after them.
WARM_UP, REQUESTS = 20_000, 30_000
# Swift frees a cancelled timer only when it is due, and each stream has one of 15 s.
SETTLING_SECONDS = 16
# A leak of 33 bytes a request would come to this.
ALLOWANCE = 1_000_000


def mixture(client: Client, session: str) -> list[Callable[[], object]]:
    def fetch(path: str, status: bytes) -> None:
        request = wire.head(client, "GET", path, Accept_Encoding="gzip").replace(b"/api/v1/page", b"")
        with wire.connect(client, request) as connection:
            expect(path, wire.read_until(connection, b"(never)").split()[1], status)

    def follow() -> None:
        with wire.attach(client, session) as connection:
            wire.read_until(connection, b"event: state")

    reads = ["/sessions", f"/sessions/{session}/messages", "/search?q=hello", "/usage", "/stats", "/config", "/skills"]
    return [
        *(partial(fetch, path, b"200") for path in [*reads, "/page/", f"/page/sessions/{session}"]),
        partial(fetch, "/sessions/unknown", b"400"),
        follow,
        lambda: client.call("PUT", f"/sessions/{session}", {"name": f"At {time.time()}"}),
    ]


def run(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    sandbox.start()
    client = sandbox.client()
    session = watch.new_session(sandbox, client)
    list(client.chat(session, "Hello"))
    requests = mixture(client, session)
    levels = []
    for count in WARM_UP, REQUESTS, REQUESTS:
        for _ in range(count):
            chance.choice(requests)()
        time.sleep(SETTLING_SECONDS)
        levels.append((watch.own_memory(sandbox), watch.descriptors(sandbox)))
    memory, files = zip(*levels, strict=True)
    sizes = ", ".join(f"{size / 1e6:.1f}" for size in memory)
    # A leak grows in each round, while caches that fill and a fragmented heap level off.
    least_growth = min(after - before for before, after in pairwise(memory))
    yield Result(f"Memory around two rounds of {REQUESTS:,} requests: {sizes} MB", least_growth < ALLOWANCE)
    yield Result(f"Descriptors went from {files[0]} to {files[-1]}", files[-1] <= files[0])
