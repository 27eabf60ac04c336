"""The `ils` command, as its user meets it."""

import os
import re
import socket
import sys

import pytest

from sandbox.client import Client


def test_a_port_in_use_and_a_second_server_are_explained(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as other:
        sandbox.environment["PORT"] = str(other.getsockname()[1])
        result = sandbox.run("serve")
    assert result.returncode == 1 and f"Port {sandbox.environment['PORT']} is already in use" in result.stderr
    sandbox.start()
    assert "already running" in sandbox.run("serve").stderr
    assert sandbox.pairing_link().startswith(sandbox.url)


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "serve --port",
        "--port=70000",
        "--lan --host=x",
        "--tls-cert=x",
        "token",
        "devices revoke",
        "pair now",
        "service",
        "doctor now",
    ],
)
def test_wrong_usage_exits_2(sandbox, line):
    result = sandbox.run(*line.split())
    assert (result.returncode, result.stdout) == (2, "") and "--help" in result.stderr


@pytest.mark.parametrize(
    "command", ["serve", "setup", "pair", "address", "token", "devices", "doctor", "service", "hook"]
)
def test_every_command_has_help(sandbox, command):
    assert command in sandbox.run(command, "--help").stdout.splitlines()[0]
    assert command in sandbox.run("--help").stdout
    assert not (sandbox.home / ".ils").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n  "port": 1\n  "lan": false\n}', "line 3"),
        ('{"allowBypass": "yes"}', '"allowBypass" must be true or false'),
        ('{"maxProcesses": 0}', '"maxProcesses" must be from 1'),
        ("[]", "one JSON object"),
        ('{"allowedHosts": ["*.example"]}', '"allowedHosts" takes whole names'),
    ],
)
def test_a_broken_config_is_reported_and_left_alone(sandbox, text, cause):
    config = sandbox.make_folder(".ils") / "config.json"
    config.write_text(text)
    result = sandbox.run("serve", "--port=0")
    assert result.returncode == 1 and cause in result.stderr and str(config) in result.stderr
    assert config.read_text() == text


def test_tokens_and_devices_work_without_a_server_in_a_private_folder(sandbox):
    kept, lost = (sandbox.run("token", "create", name).stdout for name in ("kept", "lost"))
    assert re.fullmatch(r"ils_[0-9a-f]{64}\n", kept)
    assert (sandbox.home / ".ils").stat().st_mode & 0o777 == 0o700
    assert "not running" in sandbox.run("pair").stderr
    assert sandbox.run("devices", "revoke", sandbox.run("devices").stdout.splitlines()[1].split()[0]).returncode == 0
    sandbox.start()
    assert "pair#" not in sandbox.printed
    assert [device["name"] for device in Client(sandbox.port, kept.strip()).call("GET", "/devices")["items"]] == [
        "kept"
    ]
    with pytest.raises(RuntimeError, match="401"):
        Client(sandbox.port, lost.strip()).call("GET", "/devices")


def test_both_folders_can_be_moved(sandbox):
    deep = "d" * 120 if os.uname().sysname == "Linux" else "data"
    sandbox.environment |= {"ILS_HOME": f"{sandbox.home}/{deep}", "CLAUDE_CONFIG_DIR": f"{sandbox.home}/elsewhere"}
    sandbox.start()
    assert sandbox.pairing_link()
    client = sandbox.client()
    session = client.call("POST", "/sessions", {"trust": True})["id"]
    list(client.chat(session, "Hi"))
    sandbox.stop()
    sandbox.start()
    assert client.call("GET", f"/sessions/{session}/messages")["total"] == 2
    assert not (sandbox.home / ".ils").exists() and not (sandbox.home / ".claude").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Only glibc's loader says what it runs")
@pytest.mark.parametrize(("line", "status"), [("--version", 0), ("devices revoke nobody", 1), ("dance", 2)])
def test_no_library_is_torn_down_under_the_threads_that_still_run(sandbox, line, status):
    sandbox.environment["LD_DEBUG"] = "libs"
    result = sandbox.run(*line.split())
    assert result.returncode == status
    assert re.search("calling init: .*libcrypto", result.stderr) and "calling fini" not in result.stderr
