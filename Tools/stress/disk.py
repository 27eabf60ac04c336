"""Fills the disk that the server's and Claude Code's files are on."""

import json
import random
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bench.results import Result
from sandbox.client import Client
from sandbox.home import Sandbox
from sandbox.model import text
from stress import watch, wire


@contextmanager
def small_disk(sandbox: Sandbox) -> Iterator[Path]:
    """`make stress` runs in a mount namespace of its own, so nothing else sees this."""
    disk = sandbox.make_folder("disk")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk], check=True)
    sandbox.environment |= {"ILS_HOME": f"{disk}/ils", "CLAUDE_CONFIG_DIR": f"{disk}/claude"}
    try:
        yield disk
    finally:
        sandbox.stop(signal.SIGINT)
        subprocess.run(["umount", "--lazy", disk], check=True)


def fill(path: Path) -> None:
    with suppress(OSError), path.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def refusals(client: Client, session: str, project: Path) -> Iterator[Result]:
    # Large, since a small write can still fit into a page that SQLite already has.
    large = "word " * 200_000
    for what, method, path, body in [
        ("A message", "POST", f"/sessions/{session}/messages", {"prompt": large}),
        ("A setting", "PUT", "/config", {"scope": "user", "content": {"model": "haiku", "note": large}}),
        ("A skill", "POST", "/skills", {"name": "notes", "description": "Notes", "content": large}),
    ]:
        status, reply = wire.ask(client, method, path, json.dumps(body).encode())
        reason = reply.get("reason", "")
        yield Result(f"{what} is refused: {status} {reason}", status == 503 and "disk is full" in reason)
    listed = client.call("GET", "/sessions")["items"]
    yield Result("Sessions can still be listed", {each["projectPath"] for each in listed} == {str(project)})


def run(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    with small_disk(sandbox) as disk:
        sandbox.start()
        client = sandbox.client()
        session = watch.new_session(sandbox, client)
        list(client.chat(session, "Before"))
        client.call("PUT", "/config", {"scope": "user", "content": {"model": "sonnet"}})
        settings = (disk / "claude/settings.json").read_bytes()

        sandbox.model.script = {"Stream": [[text("word " * 4000, delay=0.005)]], "Hold": [[text("One, ", then="two.")]]}
        writing, quiet = (watch.new_session(sandbox, client) for _ in range(2))
        for other, prompt in (quiet, "Hold"), (writing, "Stream"):
            turn = client.chat(other, prompt)
            next(event for event in turn if event["type"] == "streamEvent")

        fill(disk / "filler")
        reasons = [event["message"] for event in turn if event["type"] == "error"]
        is_named = watch.status(client, writing) == "interrupted" and "disk is full" in reasons[0]
        yield Result(f"The turn that was writing is interrupted: {reasons}", is_named)
        yield from refusals(client, session, sandbox.project)
        yield Result("The settings file is unchanged", (disk / "claude/settings.json").read_bytes() == settings)

        (disk / "filler").unlink()
        sandbox.model.released.set()
        watch.wait_for_end(client, quiet)
        yield Result("A turn that wrote nothing meanwhile finishes", watch.status(client, quiet) == "idle")
        list(client.chat(session, "After"))
        sandbox.stop()
        sandbox.start()
        messages = client.call("GET", f"/sessions/{session}/messages")["items"]
        typed = [message["content"] for message in messages if message["role"] == "user"]
        yield Result("With room again, the chat goes on, and is whole after a restart", typed == ["Before", "After"])
        statuses = {check["id"]: check["status"] for check in client.call("GET", "/server/doctor")["items"]}
        yield Result("state.db is undamaged", statuses["stateDatabase"] == "ok")
