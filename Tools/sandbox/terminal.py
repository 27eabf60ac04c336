"""Terminals of a sandbox's server, through the API and over the WebSocket."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from websockets.sync.client import ClientConnection, connect

from sandbox.client import Client
from sandbox.home import Sandbox
from sandbox.model import Json
from sandbox.patience import PATIENCE_SECONDS

PROMPT = "ready$"


@contextmanager
def terminals_in(sandbox: Sandbox) -> Iterator[Sandbox]:
    """Gives shells a known prompt, and afterwards ends the tmux server, which outlives ILS by design."""
    sandbox.environment["SHELL"] = "/bin/bash"
    # /etc/profile would put the machine's own programs back on the path.
    (sandbox.home / ".profile").write_text(f"PATH={sandbox.environment['PATH']}\nPS1='{PROMPT} '\n")
    try:
        yield sandbox
    finally:
        tmux(sandbox, "kill-server")


def tmux(sandbox: Sandbox, *arguments: str) -> str:
    """Runs a command in the sandbox's private tmux server."""
    folder = sandbox.environment.get("ILS_HOME") or sandbox.make_folder(".ils")
    command = ["tmux", "-S", "tmux.sock", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout


class Terminal:
    def __init__(self, client: Client, info: Json) -> None:
        self.client = client
        self.info = info
        self.path = f"/terminals/{info['id']}"

    @classmethod
    def start(cls, client: Client, **request: Any) -> "Terminal":
        """Returns once the shell shows its prompt."""
        terminal = cls(client, client.call("POST", "/terminals", request))
        terminal.shows(PROMPT)
        return terminal

    def type(self, text: str) -> None:
        self.client.call("POST", f"{self.path}/input", {"text": text})

    def screen(self, scrollback: int = 0) -> Any:
        return self.client.call("GET", f"{self.path}/screen?scrollback={scrollback}")

    def wait(self, condition: Callable[[Any], object]) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(screen := self.screen()):
            if time.monotonic() > deadline:
                raise TimeoutError("\n".join(["The terminal shows:", *screen["lines"], str(screen.get("ending"))]))
            time.sleep(0.02)
        return screen

    def shows(self, text: str) -> Any:
        return self.wait(lambda screen: any(text in line for line in screen["lines"]))

    def run(self, command: str) -> list[str]:
        """Runs a short command on a cleared screen, and returns the lines that it printed."""
        mark = time.monotonic_ns()
        self.type(f"clear; {command}; echo; echo end-$(({mark}))\r")
        lines: list[str] = self.shows(f"end-{mark}")["lines"]
        return [line for line in lines[: lines.index(f"end-{mark}")] if line]

    @contextmanager
    def viewer(self, query: str = "") -> Iterator["Viewer"]:
        address = f"ws://127.0.0.1:{self.client.port}/api/v1{self.path}/live{query}"
        headers = {"Authorization": f"Bearer {self.client.token}"}
        with connect(address, additional_headers=headers, proxy=None, max_queue=None) as socket:
            yield Viewer(socket)


class Viewer:
    """Keeps the rows up to date, as the page does."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.rows: dict[int, str] = {}

    def send(self, kind: str, **fields: Any) -> None:
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self) -> Any:
        event = json.loads(self.socket.recv(PATIENCE_SECONDS))
        if event["type"] == "screen":
            self.rows.update(zip(event["changed"], event["screen"]["lines"], strict=True))
        return event

    def until(self, kind: str) -> Any:
        while (event := self.receive())["type"] != kind:
            pass
        return event

    def shows(self, text: str) -> None:
        while not any(text in row for row in self.rows.values()):
            self.receive()
