"""Many clients following many chats, and clients that keep losing their connection."""

import random
import selectors
import socket
import struct
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bench.memory import peak_memory
from bench.results import Result, expect, megabytes
from bench.timing import wait_until
from sandbox.client import Client
from sandbox.home import Sandbox
from sandbox.model import DELTA_LENGTH, Json, text
from stress import watch, wire

STREAMS, CHATS, DELTAS = 1000, 16, 200
DISCONNECTS = 200
DONE = b"event: done\n"


def numbered(count: int) -> str:
    """A text in which no two deltas are alike."""
    return "".join(f"{number:0{DELTA_LENGTH - 1}} " for number in range(count))


def read_all(connections: list[socket.socket]) -> list[bytes]:
    """What each has received by the end of its turn."""
    received = [bytearray() for _ in connections]
    with selectors.DefaultSelector() as selector:
        for connection, buffer in zip(connections, received, strict=True):
            selector.register(connection, selectors.EVENT_READ, buffer)
        while selector.get_map() and (ready := selector.select(60)):
            for key, _ in ready:
                assert isinstance(key.fileobj, socket.socket)
                key.data.extend(piece := key.fileobj.recv(1 << 16))
                if not piece or DONE in key.data[-len(piece) - len(DONE) :]:
                    selector.unregister(key.fileobj)
    return [bytes(buffer) for buffer in received]


def crowd(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    reply = numbered(DELTAS)
    sandbox.model.script = {"Count": [[text("", then=reply, delay=0.02)]]}
    sandbox.start()
    client = sandbox.client()
    sessions = [watch.new_session(sandbox, client) for _ in range(CHATS)]
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        connections = [stack.enter_context(wire.attach(client, sessions[n % CHATS])) for n in range(STREAMS)]
        for connection in connections:
            wire.read_until(connection, b"event: state")
        for session in sessions:
            client.call("POST", f"/sessions/{session}/messages", {"prompt": "Count"})
        wait_until("every chat to reach the model", lambda: len(sandbox.model.requests) >= CHATS)
        reading = pool.submit(read_all, connections)
        sandbox.model.released.set()
        slowest = 0.0
        while not reading.done():
            start = time.perf_counter()
            client.call("GET", "/sessions")
            slowest = max(slowest, time.perf_counter() - start)
            time.sleep(0.1)
    whole = sum(wire.streamed_text(wire.whole_events(received)) == reply for received in reading.result())
    yield Result(
        f"{whole:,} of {STREAMS:,} streams on {CHATS} chats got all {DELTAS} deltas in order", whole == STREAMS
    )
    memory = megabytes(peak_memory(watch.server_pid(sandbox)))
    yield Result(f"Meanwhile the slowest list took {1000 * slowest:.0f} ms, and memory peaked at {memory}")


def visit(client: Client, session: str, last_id: int, chance: random.Random) -> list[Json]:
    """Follows the chat briefly, then disconnects abruptly: possibly mid-frame, possibly with a TCP reset."""
    with wire.attach(client, session, Last_Event_ID=last_id) as connection:
        time.sleep(chance.uniform(0, 0.06))
        received = connection.recv(chance.choice([300, 2000, 1 << 16]))
        if chance.random() < 0.5:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    return wire.whole_events(received)


def disconnects(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    reply = numbered(1500)
    sandbox.model.script = {"Count": [[text(reply, delay=0.005, then=".")]]}
    sandbox.start()
    client = sandbox.client()
    session = watch.new_session(sandbox, client)
    with wire.attach(client, session) as steady, ThreadPoolExecutor(1) as pool:
        first = wire.whole_events(wire.read_until(steady, b'"state"'))[-1]
        reading = pool.submit(wire.read_until, steady, DONE)
        client.call("POST", f"/sessions/{session}/messages", {"prompt": "Count"})
        seen = [first]
        for _ in range(DISCONNECTS):
            seen += visit(client, session, seen[-1]["eventId"], chance)
        sandbox.model.released.set()
        with wire.attach(client, session, Last_Event_ID=seen[-1]["eventId"]) as last:
            seen += wire.whole_events(wire.read_until(last, DONE))
        wanted = [first, *wire.whole_events(reading.result())]
    expect("The text of the steady follower", wire.streamed_text(wanted), reply + ".")
    words = f"After {DISCONNECTS} disconnects: {len(seen):,} events, against {len(wanted):,} on a steady line"
    yield Result(words, seen == wanted)
