"""Alerts through the real ntfy server, on loopback."""

import json
import socket
import subprocess
from contextlib import suppress
from urllib.request import urlopen

import pytest

from sandbox.home import ROOT
from sandbox.waiting import eventually

NTFY = ROOT / ".tools/ntfy"


def read(address):
    with suppress(OSError), urlopen(address, timeout=10) as response:
        return [json.loads(line) for line in response]


@pytest.fixture
def ntfy(sandbox):
    """Anyone may read its topics, and only `open` can be written to."""
    if not NTFY.exists():
        pytest.skip("ntfy comes from conda-forge, which needs micromamba")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    settings = sandbox.home / "ntfy.yml"
    options = {"listen-http": address, "auth-file": str(sandbox.home / "users.db"), "auth-default-access": "read-only"}
    settings.write_text(json.dumps({**options, "auth-access": ["*:open:rw"]}))
    with subprocess.Popen([NTFY, "serve", "--config", settings], env={}, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: read(f"http://{address}/v1/health"))
            yield f"http://{address}"
        finally:
            process.terminate()


def test_ntfy_takes_an_alert_whose_tap_opens_the_chosen_app_and_its_refusal_is_shown(ntfy, server, client, session):
    def messages(count):
        return eventually(lambda: read(f"{ntfy}/open/json?poll=1")[count - 1 :])

    topic = {"address": f"{ntfy}/open", "format": "ntfy"}
    client.call("PUT", "/alerts/webhook", topic)
    client.call("POST", f"/sessions/{session}/messages", {"prompt": "Write a note"})
    (asked,) = messages(1)
    assert asked["click"].startswith(f"{server.url}/sessions/{session}?card=") and asked["priority"] == 4
    assert "note.txt" not in json.dumps(asked)

    client.call("PUT", "/alerts/webhook", {**topic, "opens": "app", "includesDetails": True})
    assert client.call("POST", "/alerts/test")["items"] == [{"channel": "ntfy", "accepted": True}]
    (test,) = messages(2)
    machine = client.call("GET", "/server/status")["machineId"]
    assert (test["title"], test["click"]) == ("Alerts work", f"ils://home?machine={machine}")
    assert [action["url"] for action in test["actions"]] == [f"{server.url}/"]

    client.call("PUT", "/alerts/webhook", {**topic, "address": f"{ntfy}/closed"})
    assert "forbidden" in client.call("POST", "/alerts/test")["items"][0]["problem"]
