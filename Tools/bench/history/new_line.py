"""Measures the latency from a new line in an external session's transcript to the clients watching it."""

import html
import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPResponse

from bench.history.answers import SESSIONS
from bench.results import WrongAnswer
from bench.server import Server
from bench.timing import cpu_seconds, wait_until
from sandbox.history import Transcript

LINES = 9
HOME_LINES = 80
PATIENCE_SECONDS = 20
# Uneven, so that the lines do not fall into step with a timer of the server's.
PAUSE_SECONDS = (0.3, 0.7)


def terminal_session(server: Server) -> Transcript:
    """A session of its own, since the generated files may be links into a kept history."""
    session = Transcript(server.sandbox.home / ".claude", server.sandbox.project)
    session.prompt("Watch this session")
    session.reply("It is being watched.")
    session.title("A growing session", custom=True)
    session.save()

    def is_listed() -> bool:
        return any(item["id"] == session.id for item in server.get(f"/sessions?limit={SESSIONS}")["items"])

    wait_until("a new session in the list", is_listed)
    return session


def delays_to_events(server: Server, session: Transcript) -> list[float]:
    with server.client.request("POST", f"/sessions/{session.id}/events") as stream:
        return delays(session, stream, "user")


def delays_to_page(server: Server, session: Transcript) -> list[float]:
    with following(server, f"/sessions/{session.id}") as stream:
        return delays(session, stream, "patch")


def cpu_with_home_open(server: Server) -> float:
    """The server's processor time for each new line, at a pace at which each redraws Home."""
    assert server.sandbox.server
    session, pid = terminal_session(server), server.sandbox.server.pid
    with following(server, "/") as stream:
        read_until(stream, "patch", "A growing session")
        before = cpu_seconds(pid)
        for number in range(HOME_LINES):
            # A patch leaves out what two titles begin with.
            title = f"{'XY'[number % 2]} title, number {number}"
            session.title(title, custom=True)
            session.prompt("Another line")
            session.save()
            read_until(stream, "patch", title)
        return (cpu_seconds(pid) - before) / HOME_LINES


@contextmanager
def following(server: Server, path: str) -> Iterator[HTTPResponse]:
    [view] = re.findall(r'data-live="([^"]*)"', server.client.page(path).decode())
    with server.client.request(
        "POST", "/live", {"view": json.loads(html.unescape(view)), "contents": {}}, ""
    ) as stream:
        yield stream


def delays(session: Transcript, stream: HTTPResponse, event: str) -> list[float]:
    chance = random.Random(event)
    measured = []
    for number in range(LINES):
        time.sleep(chance.uniform(*PAUSE_SECONDS))
        text = f"Line {number} for the {event} event"
        session.prompt(text)
        start = time.perf_counter()
        session.save()
        read_until(stream, event, text)
        measured.append(time.perf_counter() - start)
    return measured


def read_until(stream: HTTPResponse, event: str, text: str) -> None:
    # The server's keep-alive comments would hold off the socket's own timeout for ever.
    deadline = time.monotonic() + PATIENCE_SECONDS
    current = ""
    while time.monotonic() < deadline and (line := stream.readline().decode()):
        if line.startswith("event: "):
            current = line.removeprefix("event: ").strip()
        elif current == event and text in line:
            return
    raise WrongAnswer(f'No {event} event brought "{text}"')
