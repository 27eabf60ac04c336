"""What ILSKit hides or cannot do: headers, raw frames, WebSockets and TLS."""

import gzip
import json
import ssl
import subprocess
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPSConnection, IncompleteRead
from itertools import takewhile

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from sandbox.client import events
from sandbox.home import ROOT, TESTED_BUILD, Sandbox
from sandbox.waiting import eventually


def fetch(server, method, path, body=None, tls=None, **headers):
    address = ("127.0.0.1", server.port)
    with closing(HTTPSConnection(*address, context=tls) if tls else HTTPConnection(*address)) as connection:
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response


def bearer(client):
    return {"Authorization": f"Bearer {client.token}"}


def open_socket(server, session, headers, query="", **options):
    address = f"{server.url.replace('http', 'ws')}/api/v1/chat/ws/{session}{query}"
    return connect(address, additional_headers=headers, proxy=None, **options)


def receive_until(socket, kind):
    received = [json.loads(socket.recv(15))]
    while received[-1]["type"] != kind:
        received.append(json.loads(socket.recv(15)))
    return received


def test_sse_and_websocket_carry_the_same_numbered_events_and_replay_them(server, client, session):
    with (
        open_socket(server, session, bearer(client)) as socket,
        client.request("GET", f"/sessions/{session}/events") as sse,
    ):
        socket.send(json.dumps({"type": "message", "prompt": "Write a note"}))
        received = receive_until(socket, "permission")
        socket.send(json.dumps({"type": "permission", "requestId": received[-1]["requestId"], "decision": "allow"}))
        received += receive_until(socket, "done")
        assert list(takewhile(lambda event: event["type"] != "done", events(sse))) == received[:-1]
    ids = [event["eventId"] for event in received]
    assert ids == list(range(ids[0], ids[-1] + 1))
    with open_socket(server, session, bearer(client), f"?lastEventId={ids[3]}") as socket:
        assert receive_until(socket, "done") == received[4:]
    assert client.token not in server.log


def test_a_websocket_cancels_and_answers_bad_commands_without_closing(server, client, session):
    with open_socket(server, session, bearer(client)) as socket:
        for command, code in [("{", "BAD_REQUEST"), ('{"type":"dance"}', "VALIDATION_ERROR")]:
            socket.send(command)
            assert receive_until(socket, "error")[-1]["code"] == code
        socket.send(['{"type":"message",', '"prompt":"Hold on"}'])
        receive_until(socket, "streamEvent")
        socket.send('{"type":"cancel"}')
        assert receive_until(socket, "result")[-1]["cancelled"]
        assert socket.ping().wait(15)
        with pytest.raises(ConnectionClosed):
            socket.send("x" * (3 << 20))
            receive_until(socket, "never")


def test_revocation_and_shutdown_close_websockets(server, client, session):
    lost = server.client("lost")
    with open_socket(server, session, bearer(lost)) as revoked, open_socket(server, session, bearer(client)) as other:
        client.call("DELETE", f"/devices/{client.call('GET', '/devices')['items'][1]['id']}")
        with pytest.raises(ConnectionClosed):
            receive_until(revoked, "never")
        assert other.ping().wait(15)
        process = server.server
        server.stop()
        assert process.returncode == 0
        with pytest.raises(ConnectionClosed):
            receive_until(other, "never")


def test_chat_makes_one_session_however_often_it_is_repeated(server, client):
    request = {
        "prompt": "Hi",
        "path": "~/code/app",
        "trust": True,
        "messageId": str(uuid.uuid4()),
        "options": {"model": "haiku"},
    }
    first, second = (fetch(server, "POST", "/api/v1/chat/stream", json.dumps(request), **bearer(client)) for _ in "12")
    (session,) = client.call("GET", "/sessions")["items"]
    assert first.headers["X-Session-ID"] == second.headers["X-Session-ID"] == session["id"]
    assert [call["model"].split("-")[1] for call in server.model.requests] == ["haiku"]
    for frame in first.body.decode().split("\n\n")[1:-1]:
        fields = dict(line.split(": ", 1) for line in frame.split("\n"))
        data = json.loads(fields["data"])
        assert (fields["event"], int(fields["id"])) == (data["type"], data["eventId"])
    assert data["type"] == "done"


def test_a_socket_takes_neither_another_installations_token_nor_one_in_the_address(server, client, session):
    with Sandbox(TESTED_BUILD) as other, pytest.raises(InvalidStatus, match="401"):
        open_socket(server, session, bearer(other.client()))
    with pytest.raises(InvalidStatus, match="401"):
        open_socket(server, session, {}, f"?token={client.token}")
    assert client.token not in server.log


def test_every_failure_has_one_shape_and_names_its_cause(server, client):
    cases = [
        ("POST", "/sessions", "{", 400, "not valid JSON"),
        ("POST", "/sessions", "[]", 400, "JSON object"),
        ("POST", "/sessions", '{"a":' * 129 + "1" + "}" * 129, 400, "128"),
        ("POST", "/sessions", '{"maxTurns": "many"}', 422, "maxTurns"),
        ("POST", "/sessions", '{"maxTurns": 1.5}', 422, "has a fraction"),
        ("POST", "/chat/stream", "{}", 422, "prompt"),
        ("POST", "/chat/stream", '{"prompt": "Hi", "messageId": "1"}', 400, "messageId"),
        ("POST", "/sessions", " " * (2 << 20) + "{}", 413, "2 MB"),
        ("GET", "/sessions?page=0", None, 422, "page"),
        ("GET", "/nowhere", None, 404, "nothing"),
        ("PATCH", "/sessions", None, 405, "GET, POST"),
    ]
    for method, path, body, status, cause in cases:
        response = fetch(server, method, f"/api/v1{path}", body, **bearer(client))
        failure = json.loads(response.body)
        assert (response.status, sorted(failure), failure["error"]) == (status, ["code", "error", "reason"], True), (
            cause
        )
        assert cause in failure["reason"]
    assert all(json.loads(line)["level"] == "info" for line in server.log.splitlines())


def test_an_upstream_failure_keeps_its_reason_through_cloudflare(sandbox):
    sandbox.environment["ILS_MCP_REGISTRY"] = "http://127.0.0.1:9"
    sandbox.start()
    client = sandbox.client()
    for headers, status in ({}, 502), ({"Cf_Ray": "1"}, 424):
        response = fetch(sandbox, "GET", "/api/v1/mcp-registry?q=a", **bearer(client), **headers)
        assert (response.status, json.loads(response.body)["code"]) == (status, "UPSTREAM_ERROR")


def test_text_is_gzipped_for_those_who_ask(server):
    expected = (ROOT / "Web/scripts/composer.js").read_bytes()
    packed = fetch(server, "GET", "/assets/any/composer.js", Accept_Encoding="br, gzip")
    assert len(packed.body) < len(expected) / 2 and gzip.decompress(packed.body) == expected
    assert fetch(server, "GET", "/assets/any/composer.js", Accept_Encoding="gzip;q=0").body == expected


def test_a_stalled_reader_is_dropped_and_holds_nobody_up(sandbox):
    launcher = sandbox.home / "claude"
    launcher.write_text(f"#!/bin/sh\nexec '{ROOT}/.tools/venv/bin/python' '{ROOT}/Tests/scripted_claude.py' \"$@\"\n")
    launcher.chmod(0o700)
    sandbox.environment["ILS_CLAUDE"] = str(launcher)
    sandbox.start()
    client = sandbox.client()
    session = client.call("POST", "/sessions", {"trust": True})["id"]
    with client.request("GET", f"/sessions/{session}/events") as stalled:
        client.call("POST", f"/sessions/{session}/messages", {"prompt": "flood"})
        eventually(lambda: client.call("GET", f"/sessions/{session}")["status"] == "idle", seconds=300)
        received = []
        # A slow server reaches its idle timeout first, and then ends the stream in the middle of an event.
        with suppress(IncompleteRead, json.JSONDecodeError):
            received.extend(events(stalled))
    assert received[-1]["type"] == "streamEvent"
    with open_socket(sandbox, session, bearer(client), f"?lastEventId={received[-1]['eventId']}") as socket:
        assert [event["type"] for event in receive_until(socket, "state")] == ["reset", "state"]


def test_tls_carries_pages_streams_and_sockets(sandbox):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=sandbox.home, check=True, capture_output=True)
    sandbox.start("--tls-cert", "cert.pem", "--tls-key", "key.pem")
    tls = ssl.create_default_context(cafile=sandbox.home / "cert.pem")
    headers = bearer(sandbox.client())
    assert fetch(sandbox, "GET", "/api/v1/sessions", **headers).status == 403
    reply = fetch(sandbox, "POST", "/api/v1/chat/stream", '{"prompt": "Hi", "trust": true}', tls=tls, **headers)
    assert b"event: done" in reply.body
    with open_socket(sandbox, reply.headers["X-Session-ID"], headers, ssl=tls) as socket:
        socket.send('{"type": "message", "prompt": "Again"}')
        assert not receive_until(socket, "result")[-1]["isError"]
