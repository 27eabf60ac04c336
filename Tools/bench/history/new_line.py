"""Measures the latency from a new line in an external session's transcript to the clients watching it."""

import html
import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse

from bench.history.answers import SESSIONS
from bench.results import WrongAnswer, expect
from bench.server import Server
from bench.timing import wait_until
from sandbox.history import Transcript
from sandbox.model import Json

LINES = 9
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
    with request(server, "POST", f"/api/v1/sessions/{session.id}/events") as stream:
        return delays(session, stream, "user")


def delays_to_page(server: Server, session: Transcript) -> list[float]:
    with request(server, "GET", f"/sessions/{session.id}") as page:
        [view] = re.findall(r'data-live="([^"]*)"', page.read().decode())
    with request(server, "POST", "/live", {"view": json.loads(html.unescape(view)), "contents": {}}) as stream:
        return delays(session, stream, "patch")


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


@contextmanager
def request(server: Server, method: str, path: str, body: Json | None = None) -> Iterator[HTTPResponse]:
    """Unlike the API client, this also reaches the web app's addresses."""
    with closing(HTTPConnection("127.0.0.1", server.client.port, timeout=PATIENCE_SECONDS)) as connection:
        headers = {"Authorization": f"Bearer {server.client.token}"}
        connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
        with connection.getresponse() as response:
            expect(f"The status of {method} {path}", response.status, 200)
            yield response
