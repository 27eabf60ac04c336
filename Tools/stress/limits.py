"""Goes up to each limit and past it, while the server's memory is capped."""

import base64
import json
import random
import resource
from collections.abc import Iterator
from contextlib import ExitStack

from bench.memory import peak_memory
from bench.results import Result, megabytes
from bench.timing import wait_until
from sandbox.client import Client
from sandbox.history import Transcript, bash
from sandbox.home import Sandbox
from sandbox.model import text
from stress import watch, wire

# The cap on all writable memory, thread stacks included. Past it, an allocation fails and the server dies.
CAP = 1 << 30
MB = 1 << 20


def pair_of(what: str, below: tuple[int, object], above: tuple[int, dict[str, str]], status: int, named: str) -> Result:
    reason = above[1].get("reason", "")
    return Result(
        f"{what}: {below[0]}, then {above[0]} {reason}", (below[0], above[0]) == (200, status) and named in reason
    )


def requests(client: Client, session: str) -> Iterator[Result]:
    def validate(body: str) -> tuple[int, dict[str, str]]:
        return wire.ask(client, "POST", "/config/validate", body.encode())

    def attach(size: int) -> tuple[int, dict[str, str]]:
        file = {"name": "data.bin", "data": base64.b64encode(bytes(size)).decode()}
        body = json.dumps({"prompt": "Look", "attachments": [file]}).encode()
        return wire.ask(client, "POST", f"/sessions/{session}/messages", body)

    empty = '{"text":"{}"}'
    yield pair_of("Body", validate(empty.ljust(2 * MB)), validate(empty.ljust(2 * MB + 1)), 413, "2 MB")
    yield pair_of("Attachments", attach(20 * MB), attach(25 * MB), 413, "32 MB")
    below, above = (validate('{"content":' + '{"a":' * depth + "1" + "}" * depth + "}") for depth in (100, 128))
    yield pair_of("Nesting", below, above, 400, "128")
    for path, most in ("/sessions", 100), ("/skills", 500):
        below, above = (wire.ask(client, "GET", f"{path}?limit={limit}") for limit in (most, most + 1))
        yield pair_of(f"Page of {path}", below, above, 422, str(most))


def long_lines(sandbox: Sandbox, client: Client) -> Iterator[Result]:
    transcript = Transcript(sandbox.home / ".claude", sandbox.project)
    for size in 60 * MB, 70 * MB:
        transcript.prompt(f"A reply of {size // MB} MB")
        transcript.reply("x" * size)
    transcript.prompt("The end")
    transcript.save()
    messages = client.call("GET", f"/sessions/{transcript.id}/messages")["items"]
    contents = [message["content"] for message in messages]
    is_well = any(content.startswith("xxx") for content in contents) and contents[-1] == "The end"
    notices = [message["content"] for message in messages if message["role"] == "system"]
    yield Result(f"Lines of 60 and 70 MB: the first is read, the second gives {notices}", is_well and len(notices) == 1)


def huge_transcript(sandbox: Sandbox, client: Client) -> Iterator[Result]:
    """Twice the cap, so it cannot be read whole."""
    transcript = Transcript(sandbox.home / ".claude", sandbox.project)
    output = "a line of output\n" * 60_000
    while not transcript.path.exists() or transcript.path.stat().st_size < 2 * CAP:
        transcript.prompt("Again")
        transcript.call(bash("make", output))
        transcript.save()
    transcript.prompt("The end")
    transcript.save()
    last = client.call("GET", f"/sessions/{transcript.id}/messages?last=true&limit=10")["items"][-1]
    listed = [session["id"] for session in client.call("GET", "/sessions")["items"]]
    words = f"A transcript of {megabytes(transcript.path.stat().st_size)} is listed, and opens at its end"
    yield Result(words, transcript.id in listed and last["content"] == "The end")


def open_streams(client: Client, session: str) -> Iterator[Result]:
    with ExitStack() as stack:
        streams = [stack.enter_context(wire.attach(client, session)) for _ in range(2000)]
        opened = sum(b" 200 " in stream.recv(100) for stream in streams)
        status, reply = wire.ask(client, "GET", f"/sessions/{session}/events")
    yield Result(f"Streams: {opened:,}, then {status} {reply['reason']}", (opened, status) == (2000, 503))


def slow_reader(sandbox: Sandbox, client: Client, session: str) -> Iterator[Result]:
    sandbox.model.delta_length = 50_000
    with wire.attach(client, session, receive_buffer=4096) as stalled:
        reply = wire.streamed_text(list(client.chat(session, "Flood")))
        received = wire.read_until(stalled, b"event: done\n")
    was_dropped = b"event: done\n" not in received
    words = f"A reader that stalls is dropped after {megabytes(len(received))}; another gets {megabytes(len(reply))}"
    yield Result(words, was_dropped and len(reply) == 12 * MB)


def run(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    sandbox.model.script = {"Hold": [[text("Wait", then=".")]], "Flood": [[text("a b\n" * (3 * MB), delay=0.03)]]}
    sandbox.start()
    client = sandbox.client()
    *sessions, extra = (watch.new_session(sandbox, client) for _ in range(17))
    sent = [wire.ask(client, "POST", f"/sessions/{each}/messages", b'{"prompt":"Hold"}') for each in [*sessions, extra]]
    yield pair_of("Processes", sent[15], sent[16], 503, "16")
    sandbox.model.released.set()
    wait_until("the chats", lambda: all(watch.status(client, each) == "idle" for each in sessions))

    # Only now, since children would inherit the cap.
    resource.prlimit(watch.server_pid(sandbox), resource.RLIMIT_DATA, (CAP, CAP))
    yield from requests(client, sessions[0])
    yield from long_lines(sandbox, client)
    yield from huge_transcript(sandbox, client)
    yield from slow_reader(sandbox, client, sessions[1])
    yield from open_streams(client, sessions[2])
    yield Result(f"Memory peaked at {megabytes(peak_memory(watch.server_pid(sandbox)))}, capped at {megabytes(CAP)}")
