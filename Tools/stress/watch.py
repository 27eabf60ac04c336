"""Looks at the server and its children through /proc."""

import re
from contextlib import suppress
from pathlib import Path

from bench.timing import wait_until
from sandbox.client import Client
from sandbox.home import Sandbox


def server_pid(sandbox: Sandbox) -> int:
    assert sandbox.server
    return sandbox.server.pid


def own_memory(sandbox: Sandbox) -> int:
    """In bytes, without mapped code, which grows with each feature that is first used and is no leak."""
    [kibibytes] = re.findall(r"RssAnon:\s+(\d+) kB", Path(f"/proc/{server_pid(sandbox)}/status").read_text())
    return int(kibibytes) << 10


def descriptors(sandbox: Sandbox) -> int:
    return len(list(Path(f"/proc/{server_pid(sandbox)}/fd").iterdir()))


def children(sandbox: Sandbox) -> list[int]:
    found: list[int] = []
    for listing in Path(f"/proc/{server_pid(sandbox)}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, listing.read_text().split())
    return found


def working_in(folder: Path) -> dict[int, str]:
    """The command lines of the processes whose working folder is this one or below it."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")[:80]
    return found


def new_session(sandbox: Sandbox, client: Client) -> str:
    return str(client.call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"])


def status(client: Client, session: str) -> str:
    return str(client.call("GET", f"/sessions/{session}")["status"])


def wait_for_end(client: Client, session: str) -> None:
    wait_until("the end of the turn", lambda: status(client, session) not in ("running", "waiting"))
