"""Secrets are masked until they are asked for, and a revoked device leaves nothing behind."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from outcomes import refusal, write
from sandbox import browser
from sandbox.client import Client
from sandbox.github import TOKEN
from sandbox.home import CLAUDE
from sandbox.push import PushService
from sandbox.waiting import eventually


def code_from(client):
    url = client.call("GET", "/server/remote")["addresses"][0]["url"]
    return client.call("POST", "/server/invitation", {"url": url, "pairs": True})["link"].partition("#")[2]


def pair(server, code, name):
    return Client(
        server.port, Client(server.port, "").call("POST", "/auth/pair", {"code": code, "deviceName": name})["token"]
    )


def device_id(client):
    return next(device["id"] for device in client.call("GET", "/devices")["items"] if device["isCurrent"])


@pytest.mark.parametrize("while_stopped", [False, True])
def test_revoking_ends_all_that_the_device_made(server, client, while_stopped):
    client.call("PUT", "/server/remote", {"publicURL": "https://ils.example"})
    stolen = server.client("Stolen")
    invited, code = pair(server, code_from(stolen), "Invited"), code_from(stolen)
    heir = pair(server, code_from(invited), "Heir")
    invited.call("DELETE", f"/devices/{device_id(invited)}")
    stolen.call("PUT", "/alerts/webhook", {"address": "http://127.0.0.1:9/topic", "format": "ntfy"})
    own, _ = (each.call("POST", "/terminals", {})["id"] for each in (client, stolen))
    target = device_id(stolen)
    if while_stopped:
        server.stop()
    assert server.run("devices", "revoke", target).returncode == 0
    if while_stopped:
        server.start()
    assert [terminal["id"] for terminal in client.call("GET", "/terminals")["items"]] == [own]
    client.call("DELETE", f"/terminals/{own}")
    assert "webhook" not in client.call("GET", "/alerts")
    assert refusal(heir, "GET", "/devices").startswith("401")
    assert refusal(client, "POST", "/auth/pair", {"code": code, "deviceName": "Late"}).startswith("401")


def test_a_webhook_that_was_stored_without_its_device_ends_with_any_that_may_have_set_it(server, client):
    old = server.client("Old")
    old.call("PUT", "/alerts/webhook", {"address": "http://127.0.0.1:9/topic", "format": "ntfy"})
    target = device_id(old)
    server.stop()
    with closing(sqlite3.connect(server.home / ".ils/state.db")) as state, state:
        assert state.execute("DELETE FROM preferences WHERE value LIKE ?", [f"%{target}%"]).rowcount == 1
    server.start()
    client.call("DELETE", f"/devices/{device_id(server.client('New'))}")
    assert "webhook" in client.call("GET", "/alerts")
    client.call("DELETE", f"/devices/{target}")
    assert "webhook" not in client.call("GET", "/alerts")


def test_a_new_phone_can_revoke_the_one_that_paired_it(server, client):
    client.call("PUT", "/server/remote", {"publicURL": "https://ils.example"})
    new = pair(server, code_from(client), "New")
    new.call("DELETE", f"/devices/{device_id(client)}")
    assert [device["name"] for device in new.call("GET", "/devices")["items"]] == ["New"]


def test_every_new_device_is_an_alert_and_an_activity_entry(server, client):
    with closing(PushService()) as service:
        client.call("PUT", "/alerts/webhook", {"address": f"{service.origin}/hook", "format": "json"})
        server.run("token", "create", "Script")
        pair(server, server.pairing_link().partition("#")[2], "Phone")
        eventually(lambda: len(service.posts) == 2)
        assert {json.loads(post.body)["title"] for post in service.posts} == {"A new device can use ILS"}
    summaries = [entry["summary"] for entry in client.call("GET", "/activity")["items"]]
    assert summaries == [f"Added the device {name}" for name in ("Phone", "Script", "script")]


def test_secrets_are_masked_wherever_they_live_shown_on_request_and_kept_on_saving(server, client, phone):
    arguments = ["postgresql://u:a/b+hush@h/db", "-p", "hush"]
    client.call("POST", "/mcp", {"name": "db", "command": "db", "args": arguments})
    settings = {"env": {"A": "hush"}, "apiKeyHelper": "echo hush", "permissions": {"allow": ["Bash(mysql -p hush)"]}}
    client.call("PUT", "/config", {"content": settings})
    dotenv = write(server.project / ".env", "PASSWORD=hush\n")
    changes = [f"/config/history/{change['id']}?" for change in client.call("GET", "/config/history")["items"]]
    for route in (
        "/mcp?",
        "/mcp/db?",
        "/config?",
        "/config/effective?",
        f"/system/files/preview?path={dotenv}&",
        *changes,
    ):
        assert "hush" not in json.dumps(client.call("GET", route)), route
        assert "hush" in json.dumps(client.call("GET", f"{route}reveal=true")), route

    client.call("PUT", "/mcp/db", {"args": [*client.call("GET", "/mcp/db")["args"], "--fast"]})
    client.call("PUT", "/config", {"content": {**client.call("GET", "/config")["content"], "model": "opus"}})
    assert json.loads((server.home / ".claude.json").read_text())["mcpServers"]["db"]["args"] == [*arguments, "--fast"]
    assert json.loads((server.home / ".claude/settings.json").read_text()) == {**settings, "model": "opus"}

    browser.pair(phone, server)
    for page in "/mcp", "/mcp/edit?name=db", "/settings/file", "/settings/permissions", f"/host/file?path={dotenv}":
        phone.goto(server.url + page)
        assert "hush" not in phone.content(), page
        phone.get_by_role("link", name="Show secrets").tap()
        expect(phone.get_by_role("link", name="Hide secrets")).to_be_visible()
        assert "hush" in phone.content(), page


def test_a_marketplaces_password_is_on_no_command_line_and_in_none_of_claudes_files(sandbox):
    github, log = sandbox.github, sandbox.home / "command-lines"
    manifest = json.dumps({"name": "team", "owner": {"name": "Team"}, "plugins": []})
    github.publish("team/market", {".claude-plugin/marketplace.json": manifest}, private=True)
    wrapper = write(sandbox.home / "claude", f'#!/bin/sh\necho "$@" >>{log}\nexec {CLAUDE} "$@"\n')
    wrapper.chmod(0o755)
    sandbox.environment["ILS_CLAUDE"] = str(wrapper)
    sandbox.start()
    client = sandbox.client()
    address = re.sub("://", f"://x-access-token:{TOKEN}@", github.environment["ILS_GITHUB_URL"]) + "/team/market.git"
    replies = [
        client.call("POST", "/marketplaces", {"repo": address}),
        client.call("POST", "/marketplaces/team/update"),
    ]
    files = [log, *(file for file in (sandbox.home / ".claude").rglob("*") if file.is_file())]
    assert TOKEN not in json.dumps([replies, client.call("GET", "/activity")])
    assert [file for file in files if TOKEN.encode() in file.read_bytes()] == []
    with closing(sqlite3.connect(sandbox.home / ".ils/state.db")) as database:
        assert TOKEN not in str(database.execute("SELECT * FROM config_changes").fetchall())
