"""Keeping sessions past Claude Code's clean-up, and erasing them for good."""

import base64
import json
import shutil
import sqlite3

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.history import Transcript, bash
from sandbox.model import propose, text
from sandbox.waiting import eventually


def holding(word, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def test_an_erased_session_leaves_only_its_totals(phone, server, client, session):
    terminal = Transcript(server.home / ".claude", server.project)
    terminal.prompt("About the quokka")
    terminal.call(bash("ls", "quokka.txt"))
    terminal.reply("A quokka.")
    terminal.save()
    note = {"name": "note.txt", "data": base64.b64encode(b"wombat").decode()}
    client.call("POST", f"/sessions/{session}/messages", {"prompt": "About the wombat", "attachments": [note]})
    eventually(lambda: client.call("GET", f"/sessions/{session}").get("isUnread"))
    client.call("POST", "/schedules", {"prompt": "Feed the wombat", "sessionId": session, "cron": "0 0 1 1 *"})
    fork = client.call("POST", f"/sessions/{session}/fork", {})["id"]
    recalled = [
        json.dumps({"display": word, "sessionId": id}) + "\n" for word, id in (("wombat", session), ("ls", "1"))
    ]
    (server.home / ".claude/history.jsonl").write_text("".join(recalled))
    eventually(lambda: client.call("GET", "/search?q=quokka")["total"] == 3)

    browser.sign_in(phone, client.token)
    phone.goto(server.url)
    phone.get_by_role("button", name="Keep all sessions").click()
    eventually(lambda: holding("quokka", server.home / ".ils/kept"))
    expect(phone.get_by_text("Keep them all?")).to_be_hidden()
    for id in terminal.id, session:
        client.call("DELETE", f"/sessions/{id}")
    phone.goto(f"{server.url}/trash")
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Empty the trash").click()
    expect(phone.get_by_text("Erased 1 session.")).to_contain_text("shows its messages")
    phone.close()

    server.stop()
    assert holding("quokka", server.home / ".ils") == [] and holding("quokka", server.home / ".claude")
    # As a later migration would leave it.
    shutil.copy(server.home / ".ils/state.db", server.home / ".ils/state.db.format-5")
    with sqlite3.connect(server.home / ".ils/state.db.format-5") as copy:
        copy.execute("PRAGMA user_version = 5")
    copy.close()
    server.start()
    client.call("DELETE", f"/sessions/{fork}")
    eventually(lambda: client.call("GET", "/server/status")["index"]["complete"])
    totals = client.call("GET", "/usage")
    assert client.call("POST", "/trash/empty", {"erasesClaudeFiles": True}) == {"erased": 2, "kept": []}
    eventually(lambda: client.call("GET", "/server/status")["index"]["complete"])
    assert holding("wombat", server.home) == [] and holding(session, server.home / ".ils") in ([], ["server.log"])
    assert (server.home / ".claude/history.jsonl").read_text() == recalled[1]
    assert client.call("GET", "/sessions")["total"] == client.call("GET", "/schedules")["total"] == 0
    with pytest.raises(RuntimeError, match="404"):
        client.call("GET", f"/sessions/{terminal.id}")
    after = client.call("GET", "/usage?by=session")
    assert [(group["key"], group.get("title")) for group in after["groups"]] == [("erased", None)]
    assert after["costUSD"] == pytest.approx(totals["costUSD"]) and after["totals"] == totals["totals"]

    terminal.prompt("It goes on in a terminal")
    terminal.save()
    eventually(lambda: client.call("GET", "/sessions")["total"] == 1)
    assert client.call("GET", "/usage")["totals"] == after["totals"]


def test_a_plan_goes_with_claude_codes_files(server, client):
    server.model.script["Plan"] = propose("A numbat plan")[:1] + [[text("Planned.")]]
    new = {"path": str(server.project), "trust": True, "permissionMode": "plan"}
    session = client.call("POST", "/sessions", new)["id"]
    list(client.chat(session, "Plan"))
    assert holding("numbat", server.home / ".claude/plans")
    client.call("DELETE", f"/sessions/{session}")
    client.call("POST", "/trash/empty", {"erasesClaudeFiles": True})
    assert holding("numbat", server.home / ".claude") == []
