"""Linked machines on loopback: the web app, what a link may do, and a peer that misbehaves."""

import itertools
import re
import uuid

import pytest
from playwright.sync_api import expect

from peer_mock import NO_SESSIONS, Peer
from sandbox import browser
from sandbox.client import Client
from sandbox.git import make_repository
from sandbox.home import ROOT, TESTED_BUILD, Sandbox
from sandbox.model import text, tool
from sandbox.waiting import eventually


def refusal(client, method, path, body=None):
    with pytest.raises(RuntimeError) as problem:
        client.call(method, path, body)
    return str(problem.value)


def test_a_task_is_started_approved_reviewed_and_found_on_another_machine(phone, server, client):
    with Sandbox(TESTED_BUILD) as desk:
        desk.configure(name="desk")
        make_repository(desk, desk.project, {"a.txt": "one\n"})
        desk.model.script = {"Change it": [[tool("Bash", command="echo two >>a.txt")], [text("Changed `./a.txt`.")]]}
        desk.start()
        there = desk.client()
        there.call("POST", "/sessions", {"path": str(desk.project), "trust": True})
        browser.sign_in(phone, client.token)
        phone.goto(f"{server.url}/machines")
        phone.get_by_label("Pairing link").fill(desk.pairing_link())
        phone.get_by_role("button", name="Link", exact=True).click()
        expect(phone.get_by_role("group", name="desk")).to_contain_text("Online")

        phone.goto(server.url)
        phone.get_by_label("New task").fill("Change it")
        phone.get_by_label("Project", exact=True).select_option(label="app on desk")
        phone.get_by_role("button", name="Start").click()
        expect(phone.get_by_role("button", name="Allow", exact=True)).to_be_visible()
        chat = phone.url
        phone.goto(f"{server.url}/inbox")
        expect(phone.locator(".inbox-entry")).to_contain_text("desk")
        phone.get_by_role("button", name="Allow", exact=True).click()
        expect(phone.locator(".inbox-entry")).to_have_count(0)
        phone.goto(chat)
        phone.locator(".turn-changes").click()
        expect(phone.locator("#review .added")).to_contain_text("two")
        phone.goto(chat)
        browser.send(phone, "!touch never")
        expect(phone.locator("#toast")).to_contain_text("Open ILS on desk itself")

        # A message to a machine that is away waits, and runs once when that is back.
        desk.stop()
        expect(phone.locator("[data-region=banners]")).to_contain_text("desk is asleep")
        phone.reload()
        browser.send(phone, "Are you back?")
        expect(phone.locator("#outbox")).to_contain_text("Are you back?")
        desk.start()
        expect(phone.locator("[data-region=timeline]")).to_contain_text("Hello from the mock.")
        expect(phone.locator("[data-region=timeline]").get_by_text("Are you back?")).to_have_count(1)
        phone.goto(f"{server.url}/search?q=changed")
        phone.locator("#results .card", has_text="desk").click()
        expect(phone.locator(".found").first).to_contain_text("Changed")
        assert client.call("GET", "/sessions")["total"] == 0 and server.model.requests == []


def test_a_links_token_opens_only_sessions_and_what_goes_with_them(server, session):
    code = server.pairing_link().partition("#")[2]
    body = {"code": code, "deviceName": "other", "isLink": True}
    link = Client(server.port, Client(server.port, "").call("POST", "/auth/pair", body)["token"])
    paths = re.findall(r"(?m)^  /api/v1(\S+):\n((?:    .*\n)+)", (ROOT / "docs/openapi.yaml").read_text())
    closed = r"/(config|mcp|skills|plugins|marketplaces|system|terminals|ssh|devices|machines|schedules|previews|trash)"
    closed += r"|/(server|settings|hook|folders|trusted)|/alerts(?!/presence)|.*/(shell|check|setup|trust|push)\b"
    tried = 0
    for path, operations in paths:
        for method in re.findall(r"(?m)^    (get|post|put|delete):", operations) if re.match(closed, path) else []:
            if path not in ("/server/proof", "/server/addresses"):
                assert ": 403 " in refusal(link, method.upper(), re.sub(r"\{\w+\}", session, path), {})
                tried += 1
    assert tried > 100
    with pytest.raises(RuntimeError, match="403"):
        link.page("/")
    folder = str(server.make_folder("other"))
    assert "cannot trust" in refusal(link, "POST", "/sessions", {"path": folder, "trust": True})
    assert "cannot trust" in refusal(link, "POST", "/chat/stream", {"prompt": "Hi", "path": folder, "trust": True})
    assert "further links" in refusal(link, "GET", "/sessions?machines=all")
    assert link.call("GET", f"/sessions/{session}")["id"] == session


def test_a_peer_that_misbehaves_is_named_and_harms_nothing(server, client, session):
    own = client.call("GET", f"/sessions/{session}")
    with Peer() as peer:
        offer, link = peer.replies["/link"], {"link": peer.link}
        for reply, cause in [
            (lambda: (401, [b'{"code":"UNAUTHORIZED","reason":"Pair."}']), "too old"),
            (offer | {"versions": [2]}, "too new"),
            (offer | {"machineId": "../x"}, "no UUID"),
            (lambda: (200, [b"<html>"]), "not the JSON"),
            (lambda: (302, []), "status 302"),
        ]:
            peer.replies["/link"] = reply
            assert cause in refusal(client, "POST", "/machines", link)
        assert "/auth/pair" not in peer.paths
        peer.replies["/link"] = offer
        edit = {"file_path": "/a", "old_string": "a", "new_string": "b"}
        card = {"requestId": "r", "sessionId": session, "toolName": "Edit", "toolInput": edit}
        peer.snapshot["waiting"] = [card | {"diff": f"@@ -1 +{2**63 - 1} @@\n+x\n+y\n"}]
        peer.snapshot["recent"] = NO_SESSIONS | {"items": [own | {"name": "<i>Theirs</i>"}], "total": 1}
        assert client.call("POST", "/machines", link)["status"] == "online"
        home = client.page("/").decode()
        assert "&lt;i&gt;Theirs" in home and "<b>odd" not in home and f"/sessions/{session}@{peer.id}" in home

        path, there = f"/sessions/{session}", f"/sessions/{session}@{peer.id}"
        peer.replies[f"{path}/content"] = lambda: (200, [b"<svg onload=alert(1)>"])
        with client.request("GET", f"{there}/content") as reply:
            assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
        for body, cause in [
            ([b"<script>"], "not the JSON"),
            ([b"[" * 100_000], "too many values"),
            (itertools.repeat(b" " * 65536, 2000), "over 32 MB"),
        ]:
            peer.replies[path] = lambda body=body: (200, body)
            assert cause in refusal(client, "GET", there)
        peer.replies[path] = own | {"context": {"tokens": 2**62, "window": 1}}
        with pytest.raises(RuntimeError, match="not the JSON"):
            client.page(there)
        peer.replies[f"{path}/retry"] = lambda: (504, [b"Gateway timeout"])
        assert "may still get" in refusal(client, "POST", f"{there}/retry", {})
        assert "two machines" in refusal(client, "DELETE", f"{there}?machine={uuid.uuid4()}")
        assert ": 404 " in refusal(client, "DELETE", f"{path}?machine={uuid.uuid4()}")

        bad_id = NO_SESSIONS | {"items": [own | {"id": "../devices"}]}
        for stream, cause in [
            (lambda: peer.events(peer.snapshot | {"recent": bad_id}), "no UUID"),
            (lambda: itertools.repeat(b"data: " + b"x" * 65536, 2000), "too long"),
        ]:
            client.call("DELETE", f"/machines/{peer.id}")
            peer.replies["/link/events"] = lambda stream=stream: (200, stream())
            client.call("POST", "/machines", link)
            eventually(lambda cause=cause: cause in client.call("GET", "/machines")["items"][0].get("problem", ""))
    assert client.call("GET", "/sessions?machines=all")["total"] == 1
