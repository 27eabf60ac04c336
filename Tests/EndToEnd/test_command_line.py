"""The `ils` command, as its user meets it."""

import json
import os
import pty
import re
import select
import shutil
import socket
import subprocess

import pytest
import zxingcpp
from PIL import Image

from sandbox.client import Client

# A network of the test's own, in which the machine has an Ethernet card and a container bridge.
OWN_NETWORK = """
ip link set lo up && ip link add docker0 type veth peer name eth0 &&
ip address add 198.51.100.1/24 dev docker0 && ip address add 192.0.2.5/24 dev eth0 &&
ip link set docker0 up && ip link set eth0 up && exec "$@"
"""


def in_own_network(sandbox):
    unshare = shutil.which("unshare")
    prefix = [
        unshare,
        "-n" if os.getuid() == 0 else "-rn",
        "sh",
        "-c",
        "PATH=$PATH:/usr/sbin:/sbin;" + OWN_NETWORK,
        "sh",
    ]
    if not unshare or subprocess.run([*prefix, "true"], env=sandbox.environment, capture_output=True).returncode:
        pytest.skip("--lan is tried only in a network namespace, and none can be made here")
    return prefix


def start_in_terminal(sandbox, *arguments, answer=""):
    """Starts the server in a terminal, and returns what it shows up to its pairing link."""
    command = [*in_own_network(sandbox), sandbox.ils, *arguments]
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(command, env=sandbox.environment, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.write(ours, answer.encode())
        while not re.search(rb"/pair#\w+\r\n", shown) and select.select([ours], [], [], 20)[0]:
            shown += os.read(ours, 1 << 16)
        process.terminate()
    os.close(ours)
    os.close(theirs)
    return shown.decode()


def scan(shown):
    lines = re.findall(r"231m(.*?)\x1b", shown)
    rows = [[cell in dark for cell in line] for line in lines for dark in ("█▀", "█▄")]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(0 if dark else 255 for row in rows for dark in row))
    return zxingcpp.read_barcode(picture.resize((400, 400), Image.Resampling.NEAREST)).text


def test_lan_prints_a_qr_code_that_scans_and_a_warning(sandbox):
    shown = start_in_terminal(sandbox, "serve", "--lan")
    assert scan(shown) == re.search(r"http://192\.0\.2\.5:9090/pair#\w+", shown)[0]
    assert "plain HTTP" in shown and "[y/N]" not in shown and '"event"' not in shown


@pytest.mark.parametrize(("answer", "host"), [("y\n", "192.0.2.5"), ("\n", "127.0.0.1")])
def test_the_first_start_in_a_terminal_offers_the_network_once(sandbox, answer, host):
    original = b'\xef\xbb\xbf{\r\n  "port": 7070\r\n}\r\n'
    (sandbox.home / "linked.json").write_bytes(original)
    (sandbox.make_folder(".ils") / "config.json").symlink_to(sandbox.home / "linked.json")
    first, second = start_in_terminal(sandbox, answer=answer), start_in_terminal(sandbox)
    assert "[y/N]" in first and "[y/N]" not in second
    assert f"http://{host}:7070/pair#" in first and f"http://{host}:7070/pair#" in second
    assert ("█" in second) == (host != "127.0.0.1")
    added = f'\r\n  "lan": {json.dumps(host != "127.0.0.1")},'.encode()
    assert (sandbox.home / "linked.json").read_bytes() == original.replace(b"{", b"{" + added)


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


@pytest.mark.parametrize("command", ["serve", "pair", "address", "token", "devices", "doctor", "service", "hook"])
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
