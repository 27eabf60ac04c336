"""Records state.db and usage.db in today's formats, and what the API says of them, for every later release to open.

Run it once for each new format: `python -m state_fixture .build/debug/ils`. A recorded one never changes.
"""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing
from pathlib import Path

from sandbox.client import Client
from sandbox.home import ROOT, Sandbox
from sandbox.model import Json, text
from sandbox.waiting import eventually

FIXTURES = ROOT / "Tests/StoredFormats"
# Stands for the home folder, which differs from run to run.
HOME = "(home)"
# In a route, stands for the project's id, which follows from that folder.
PROJECT = "(project)"


def furnish(sandbox: Sandbox, client: Client) -> list[str]:
    """Stores one of each kind of thing, and returns the routes that show them."""
    options = {"model": "sonnet", "permissionMode": "plan", "systemPrompt": "Be brief.", "maxBudgetUSD": 5}
    session = client.call(
        "POST", "/sessions", {"path": str(sandbox.project), "trust": True, "name": "Café ☕", **options}
    )
    client.call("PUT", f"/sessions/{session['id']}", {"pinned": True})
    client.call("POST", f"/projects/{session['projectId']}/trust")
    trashed = client.call("POST", "/sessions", {"path": str(sandbox.project), "trust": True, "name": "Trashed"})
    client.call("PUT", f"/sessions/{trashed['id']}", {"isArchived": True})
    client.call("DELETE", f"/sessions/{trashed['id']}")
    client.call("POST", "/trusted-folders", {"path": str(sandbox.make_folder("other"))})
    client.call("PUT", "/server/preferences", {"keepAllTranscripts": True})
    client.call("PUT", "/config", {"scope": "user", "content": {"model": "opus"}})
    sandbox.client("Second phone")
    list(client.chat(session["id"], "Hello"))
    review = furnish_review(client, session)
    client.call("POST", f"/sessions/{session['id']}/fork")
    messages = f"/sessions/{session['id']}/messages"
    for prompt in "Hold", "A message that no transcript has":
        client.call("POST", messages, {"prompt": prompt})
    routes = ["/devices", "/sessions", "/sessions?deleted=true", "/projects", "/server/preferences", "/config/history"]
    routes += ["/usage?by=day&timeZone=UTC", "/usage?by=model"]
    return [*routes, *review, messages, *furnish_alerts(client), *furnish_schedules(sandbox, client, session["id"])]


def furnish_review(client: Client, session: Json) -> list[str]:
    own, project = f"/sessions/{session['id']}", f"/projects/{session['projectId']}"
    comment = {"id": str(uuid.uuid4()), "path": "a", "line": 1, "endLine": 2, "quote": "+é", "text": "Why?"}
    client.call("POST", f"{own}/comments", comment)
    client.call("PUT", f"{own}/changes/viewed", {"path": "a", "version": "1"})
    client.call("PUT", f"{own}/changes/seen", client.call("GET", f"{own}/changes?since=start"))
    client.call("PUT", f"{project}/check", {"command": "echo No; false", "runsUnasked": True, "fixAttempts": 2})
    client.call("PUT", f"{project}/setup", {"command": "npm ci"})
    client.call("POST", f"{own}/check")
    eventually(lambda: client.call("GET", f"{own}/check")["status"] == "failed")
    task = client.call("POST", f"{own}/shell", {"command": "printf '\\033[31mé'; exit 3"})["id"]
    eventually(lambda: client.call("GET", f"{own}/tasks")["items"][0]["status"] == "failed")
    return [
        f"{own}/tasks",
        f"{own}/tasks/{task}/output",
        f"{own}/comments",
        f"{own}/check",
        f"{own}/rewinds",
        f"/projects/{PROJECT}/check",
        f"/projects/{PROJECT}/setup",
    ]


def furnish_schedules(sandbox: Sandbox, client: Client, session: str) -> list[str]:
    client.call("POST", "/schedules", {"prompt": "Later", "sessionId": session, "at": "2200-01-01T00:00:00Z"})
    options = {"effort": "high", "maxBudgetUSD": 2, "continuesAfterLimit": True}
    timing = {"cron": "0 7 * * 1-5", "timeZone": "Europe/Paris", "isPaused": True}
    client.call("POST", "/schedules", {"prompt": "Daily", "path": str(sandbox.project), "options": options, **timing})
    return ["/schedules"]


def furnish_alerts(client: Client) -> list[str]:
    client.call("PUT", "/alerts/webhook", {"address": "http://127.0.0.1:9/topic", "format": "ntfy"})
    client.call("PUT", "/server/remote", {"publicURL": "https://ils.example"})
    client.call("POST", "/hook/install")
    # The key is made here and opens nothing.
    key = subprocess.getoutput("openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256")
    client.call("PUT", "/alerts/apns/key", {"key": key, "keyId": "KEY4567890", "teamId": "TEAM567890"})
    names = {"environment": "sandbox", "topic": "com.example.ils", "keyName": "desk"}
    client.call("PUT", "/alerts/apns", {"token": "ab" * 32, "key": "A" * 43 + "=", **names})
    return ["/alerts", "/alerts/push", "/server/remote"]


def furnish_link(sandbox: Sandbox, client: Client) -> str:
    """Returns the other server's address, where a later test must not call."""
    with Sandbox(sandbox.ils) as other:
        other.configure(name="desk")
        other.start()
        client.call("POST", "/machines", {"link": other.pairing_link()})
        other.client().call("POST", "/machines", {"link": sandbox.pairing_link()})
    return other.url


def dump(database: sqlite3.Connection) -> str:
    [[version]] = database.execute("PRAGMA user_version")
    return "\n".join([*database.iterdump(), f"PRAGMA user_version = {version};\n"])


def main() -> None:
    with Sandbox(Path(sys.argv[1]).resolve(), {"Hold": [[text("Wait", then=".")]]}) as sandbox:
        sandbox.start()
        client = sandbox.client("First phone")
        linked_address = furnish_link(sandbox, client)
        routes = [*furnish(sandbox, client), "/machines"]
        sandbox.stop(signal.SIGKILL)
        sandbox.start()
        sandbox.stop(signal.SIGINT)
        # So that the replies show what these two alone hold.
        for folder in ".claude", ".ils/kept":
            shutil.rmtree(sandbox.home / folder, ignore_errors=True)
        for index in sandbox.home.glob(".ils/index.db*"):
            index.unlink()
        sandbox.start()
        eventually(lambda: client.call("GET", "/machines")["items"][0]["status"] == "asleep")
        (project,) = client.call("GET", "/projects")["items"]
        replies = {route: client.call("GET", route.replace(PROJECT, project["id"])) for route in routes}
        sandbox.stop()
        with closing(sqlite3.connect(sandbox.home / ".ils/state.db")) as database:
            [[version]] = database.execute("PRAGMA user_version")
            # The test's project folder has another inode. The entry of the second folder keeps its identity.
            database.execute("UPDATE trusted_folders SET identity_json = 'null' WHERE path = ?", [str(sandbox.project)])
            script = dump(database)
        with closing(sqlite3.connect(sandbox.home / ".ils/usage.db")) as database:
            ledger = dump(database)
    recording = json.dumps({"token": client.token, "replies": replies}, indent=1, ensure_ascii=False) + "\n"
    for suffix, content in ("sql", script), ("usage.sql", ledger), ("json", recording):
        with (FIXTURES / f"state-{version}.{suffix}").open("x") as file:
            file.write(
                content.replace("\\/", "/")
                .replace(str(sandbox.home), HOME)
                .replace(linked_address, "http://127.0.0.1:9")
            )


if __name__ == "__main__":
    main()
