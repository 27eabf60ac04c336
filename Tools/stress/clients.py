"""Clients that send nothing, send half a request, or never read."""

import random
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from bench.results import Result, megabytes
from sandbox.client import Client
from sandbox.home import Sandbox
from stress import watch, wire

EACH = 200
# The server's 60 s timeout, plus a margin.
WAIT_SECONDS = 70


def misbehaving(client: Client, session: str) -> Iterator[socket.socket]:
    for _ in range(EACH):
        yield wire.connect(client)
        yield wire.connect(client, b"GET /health HTTP/1.1\r\nHost: ")
        yield wire.connect(client, wire.head(client, "POST", "/sessions", Content_Length=1 << 20) + bytes(50_000))
        half_closed = wire.attach(client, session)
        half_closed.shutdown(socket.SHUT_WR)
        yield half_closed


def trickle(client: Client) -> bool:
    """Sends a request a byte at a time, and says whether it was answered."""
    with wire.connect(client) as connection, suppress(OSError):
        for byte in wire.head(client, "GET", "/devices"):
            connection.sendall(bytes([byte]))
            time.sleep(0.02)
        return b" 200 " in connection.recv(100)
    return False


def run(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    # Otherwise the server would open its watch on this folder in the middle of the count.
    sandbox.make_folder(".claude/projects")
    sandbox.start()
    client = sandbox.client()
    session = watch.new_session(sandbox, client)
    list(client.chat(session, "Hi"))
    before = watch.descriptors(sandbox)
    with ExitStack() as stack:
        count = len([stack.enter_context(connection) for connection in misbehaving(client, session)])
        deadline = time.monotonic() + WAIT_SECONDS
        start = time.perf_counter()
        last = list(client.chat(session, "Still there?"))[-1]
        words = f"Beside {count} silent, half-sent and half-closed connections, a turn took"
        held = f"memory {megabytes(watch.own_memory(sandbox))}"
        yield Result(f"{words} {1000 * (time.perf_counter() - start):.0f} ms ({held})", last["type"] == "done")
        yield Result("A request that comes a byte at a time is answered", trickle(client))
        while watch.descriptors(sandbox) > before and time.monotonic() < deadline:
            time.sleep(0.5)
        after = watch.descriptors(sandbox)
        yield Result(f"Descriptors within {WAIT_SECONDS} s: {after}, against {before} before", after <= before)
