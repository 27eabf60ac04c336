"""Terminals through the API, with real tmux and a real sshd."""

import json
import random
import signal
import subprocess
import sys
import time
import uuid

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bench.memory import peak_memory
from bench.timing import wait_until
from sandbox.home import CLAUDE, TESTED_BUILD, Sandbox
from sandbox.patience import SANITIZER_OPTIONS
from sandbox.sshd import SSHServer
from sandbox.terminal import PROMPT, Terminal, terminals_in, tmux

needs_sshd = pytest.mark.skipif(sys.platform != "linux", reason="The test sshd needs Linux.")


@pytest.fixture(scope="module")
def box():
    with Sandbox(TESTED_BUILD) as box, terminals_in(box):
        box.environment |= {"PORT": "1", "MINE": "kept"}
        (box.home / ".tmux.conf").write_text("set -g @theirs read\n")
        box.start()
        yield box


@pytest.fixture
def client(box):
    client = box.client()
    yield client
    for terminal in client.call("GET", "/terminals")["items"]:
        client.call("DELETE", f"/terminals/{terminal['id']}")


@pytest.fixture
def sshd(box, client):
    programs = box.make_folder("bin")
    if not (programs / "claude").exists():
        (programs / "claude").symlink_to(CLAUDE)
    with SSHServer(home=box.make_folder("remote"), environment={"PATH": f"{programs}:/usr/bin:/bin"}) as sshd:
        yield sshd
    client.call("POST", "/auth/disconnect")
    (box.home / ".ils/known-hosts.json").unlink(missing_ok=True)


def refusal(client, method, path, body=None):
    with pytest.raises(RuntimeError) as failure:
        client.call(method, path, body)
    _, _, status, text = str(failure.value).split(" ", 3)
    return {"status": int(status), **json.loads(text)}


def login_to(sshd, **changes):
    address = {"host": "127.0.0.1", "port": sshd.port, "username": sshd.user, "hostKey": sshd.fingerprint}
    return {**address, "authMethod": "password", "credential": sshd.password, **changes}


def ending_of(terminal):
    return terminal.wait(lambda screen: "ending" in screen)["ending"]


def record_keys(terminal, modes, count):
    """Has a program switch some modes on, and print in hex the next bytes that it gets."""
    read = f"printf '{modes}listen''ing\\r\\n'; head -c {count} | od -An -v -tx1 -w200 | tr -d ' '"
    terminal.type(f"clear; stty raw -echo; {read}; stty sane; printf '\\033[?1l\\033[?1000l\\033[?1006l'\r")
    terminal.shows("listening")


def test_a_shell_has_the_users_environment_and_any_folder_name_stays_a_name(box, client):
    folder = box.make_folder("it's #(touch ran) #{pid} $HOME 日本;")
    terminal = Terminal.start(client, path=str(folder), cols=150, rows=10)
    assert (terminal.info["title"], terminal.info["path"]) == (folder.name, str(folder))
    assert terminal.run('pwd; stty size; echo "$MINE,$PORT,$ILS_CLAUDE,$TMUX"') == [str(folder), "10 150", "kept,,,"]
    assert terminal.run("""echo '; kill-server ; #{pid} "é" \\ ~'""") == ['; kill-server ; #{pid} "é" \\ ~']
    assert client.call("GET", "/terminals")["items"] == [terminal.info]
    assert not list(box.home.rglob("ran"))
    assert tmux(box, "show-options", "-gq", "@theirs") == ""


def test_the_screen_has_colours_widths_and_scrollback(client):
    terminal = Terminal.start(client, cols=60, rows=8)
    terminal.run(r"printf '\033[1;31ma\033[0;38;5;200;48;2;1;2;3mb\033[0m 日本e\314\201\n%%end 1 1 1\n\033(0lqk\033(B'")
    screen = terminal.screen()
    assert screen["lines"][:3] == ["ab 日本e\u0301", "%end 1 1 1", "┌─┐"]
    assert screen["styles"][0] == [
        {"start": 0, "length": 1, "foreground": "1", "attributes": ["bold"]},
        {"start": 1, "length": 1, "foreground": "200", "background": "#010203"},
        {"start": 3, "length": 2, "width": 2},
        {"start": 5, "length": 2, "width": 1, "joined": True},
    ]
    terminal.type("clear; seq 100\r")
    terminal.wait(lambda screen: screen["lines"][-2:] == ["100", PROMPT])
    screen = terminal.screen(scrollback=20)
    assert screen["lines"] == [*map(str, range(74, 101)), PROMPT]
    assert screen["cursor"] == {"col": len(PROMPT) + 1, "row": 7, "visible": True}


def test_the_socket_sends_changed_rows_and_encodes_input_as_the_program_asked(client):
    terminal = Terminal.start(client, cols=200, rows=10)
    with terminal.viewer() as viewer:
        assert viewer.receive()["changed"] == list(range(10))
        viewer.send("input", text="x")
        event = viewer.receive()
        assert (event["changed"], event["screen"]["lines"]) == ([0], [f"{PROMPT} x"])
        viewer.send("input", text="u", ctrl=True)
        viewer.send("ping")
        viewer.until("pong")
        for modes, expected in [
            ("", "\x1b[A" + "a\r[201~b" + "\x1b\x03"),
            (r"\033[?1h\033[?2004h\033[?1000h\033[?1006h", "\x1bOA\x1b[200~a\r[201~b\x1b[201~\x1b[<64;3;2M\x1b\x03"),
        ]:
            record_keys(terminal, modes, len(expected))
            viewer.send("key", key="ArrowUp")
            viewer.send("paste", text="a\r\n\x1b[201~b")
            viewer.send("mouse", action="wheelUp", col=2, row=1)
            viewer.send("input", text="c", ctrl=True, alt=True)
            viewer.shows(expected.encode().hex())
            terminal.run("true")
        for kind, fields in [("dance", {}), ("key", {"key": "Hyper"}), ("resize", {"cols": 0, "rows": 5})]:
            viewer.send(kind, **fields)
            assert viewer.until("error")["code"] == "VALIDATION_ERROR"
        viewer.send("resize", cols=50, rows=20)
        wait_until("the new size", lambda: terminal.run("stty size") == ["20 50"])


def test_an_echo_does_not_wait_for_a_delayed_tcp_acknowledgement(client):
    times = []
    with Terminal.start(client).viewer() as viewer:
        for count in range(1, 41):
            start = time.perf_counter()
            viewer.send("input", text="x")
            viewer.shows("x" * count)
            times.append(time.perf_counter() - start)
    # That wait is 40 ms for nearly every key. A busy machine slows only some.
    assert sorted(times)[10] < 0.035


def test_an_ended_terminal_keeps_its_screen_until_it_is_closed(client):
    terminal, other = Terminal.start(client), Terminal.start(client)
    with terminal.viewer() as viewer:
        terminal.type("echo last $((1 + 1)); exit 3\r")
        while viewer.until("screen")["screen"].get("ending", {}).get("exitStatus") != 3:
            pass
        assert "last 2" in viewer.rows.values()
        viewer.send("paste", text="too late")
        viewer.send("ping")
        viewer.until("pong")
        assert refusal(client, "POST", f"{terminal.path}/input", {"text": "x"})["status"] == 409
        assert client.call("GET", "/terminals")["items"][0]["ending"]["exitStatus"] == 3
        client.call("DELETE", terminal.path)
        viewer.until("closed")
    assert refusal(client, "GET", f"{terminal.path}/screen")["status"] == 404
    assert other.run("echo alive") == ["alive"]


def test_bad_requests_and_limits_are_refused_with_their_cause(client):
    for request, status, words in [
        ({"cols": 5000}, 422, "cols"),
        ({"path": "/no/such"}, 422, "/no/such"),
        ({"path": "~", "sshSessionId": "x"}, 422, "only one"),
        ({"sshSessionId": str(uuid.uuid4())}, 404, "Connect again"),
        ({"sessionId": client.call("POST", "/sessions", {})["id"]}, 409, "no messages"),
    ]:
        refused = refusal(client, "POST", "/terminals", request)
        assert refused["status"] == status and words in refused["reason"], refused
    assert refusal(client, "DELETE", "/terminals/x;kill-server")["status"] == 400
    ids = [client.call("POST", "/terminals")["id"] for _ in range(20)]
    assert "limit of 20" in refusal(client, "POST", "/terminals")["reason"]
    assert refusal(client, "POST", f"/terminals/{ids[0]}/input", {"text": "x" * 70_000})["status"] == 413


def test_floods_leave_the_server_responsive_and_its_memory_flat(box, client):
    (box.home / "noise").write_bytes(random.Random(1).randbytes(500_000))
    terminal, other = Terminal.start(client), Terminal.start(client)
    before = peak_memory(box.server.pid)
    with terminal.viewer() as viewer, terminal.viewer("?paced=true") as stalled:
        terminal.type("seq inf\r")
        for _ in range(50):
            viewer.until("screen")
        assert other.run("echo alive") == ["alive"]
        viewer.send("input", text="c", ctrl=True)
        assert terminal.run("echo stopped") == ["stopped"]
        stalled.send("ping")
        assert [stalled.receive()["type"] for _ in range(5)] == ["screen"] * 4 + ["pong"]
        stalled.send("ack")
        stalled.shows("stopped")
        terminal.type("cat noise; touch shown; exec cat\r")
        wait_until("the end of the noise", (box.home / "shown").exists)

        def echoes_after_a_reset():
            viewer.send("reset")
            viewer.send("input", text="typed afterwards")
            viewer.send("ping")
            viewer.until("pong")
            return "typed afterwards" in "".join(terminal.screen()["lines"])

        wait_until("an echo", echoes_after_a_reset)
    # AddressSanitizer holds on to freed memory, to see whether it is used.
    if not SANITIZER_OPTIONS:
        assert peak_memory(box.server.pid) - before < 15e6


def test_a_socket_needs_our_origin_and_ends_with_its_device(box, client):
    lost = box.client("lost")
    terminal = Terminal.start(client)
    address = f"ws://127.0.0.1:{box.port}/api/v1{terminal.path}/live"
    with pytest.raises(InvalidStatus, match="401"):
        connect(address, origin="http://127.0.0.1:1", proxy=None)
    with connect(address, subprotocols=["ils", lost.token], proxy=None) as socket:
        socket.recv(15)
        revoke(client, "lost")
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(15)
    assert Terminal(client, terminal.info).run("echo alive") == ["alive"]


def revoke(client, name):
    [device] = [device for device in client.call("GET", "/devices")["items"] if device["name"] == name]
    client.call("DELETE", f"/devices/{device['id']}")


def test_a_terminal_outlives_the_server_and_can_be_attached_in_the_terminal(sandbox):
    sandbox.environment["ILS_HOME"] = str(sandbox.make_folder("a folder too deep for a socket" * 4))
    with terminals_in(sandbox):
        sandbox.start()
        terminal = Terminal.start(sandbox.client())
        terminal.run("KEPT=still-here")
        for how in (signal.SIGKILL, signal.SIGTERM):
            sandbox.stop(how)
            sandbox.environment["RUN"] = how.name
            sandbox.start()
            assert terminal.run("echo $KEPT") == ["still-here"]
        external = Terminal.start(terminal.client, cols=200)
        assert external.run("echo $RUN") == ["SIGTERM"]
        external.type(f"clear; {terminal.info['attachCommand']}\r")
        external.shows("still-here")
        external.type("echo from-the-$((1))-desk\r")
        assert terminal.shows("from-the-1-desk")["cols"] == 200
        with terminal.viewer() as viewer:
            viewer.send("resize", cols=50, rows=20)
            viewer.send("ping")
            viewer.until("pong")
            assert terminal.screen()["cols"] == 50


def test_copy_mode_or_a_new_name_in_the_terminal_does_not_take_the_terminal_away(box, client):
    terminal = Terminal.start(client, cols=200)
    name = terminal.info["id"]
    tmux(box, "copy-mode", "-t", name)
    assert terminal.run("echo typed") == ["typed"]
    with terminal.viewer() as viewer:
        tmux(box, "rename-session", "-t", name, "work")
        assert client.call("GET", "/terminals")["items"] == [terminal.info]
        expected = "\x1b[200~a\x1b[201~"
        record_keys(terminal, r"\033[?2004h", len(expected))
        tmux(box, "copy-mode", "-t", name)
        viewer.send("paste", text="a")
        viewer.shows(expected.encode().hex())


def test_a_crash_in_a_flood_leaves_no_tmux_client_behind(box, client):
    terminal = Terminal.start(client)
    with terminal.viewer() as viewer:
        viewer.receive()
        box.server.send_signal(signal.SIGSTOP)
        tmux(box, "send-keys", "-t", terminal.info["id"], "yes", "Enter")
        wait_until("the flood", lambda: int(tmux(box, "display", "-p", "#{history_size}")) > 4000)
        box.stop(signal.SIGKILL)
    box.start()
    wait_until("no clients", lambda: tmux(box, "list-clients") == "")


def test_an_old_tmux_is_named(sandbox):
    old = sandbox.make_folder("bin") / "tmux"
    old.write_text("#!/bin/sh\necho tmux 3.2a\n")
    old.chmod(0o755)
    sandbox.environment["PATH"] = f"{old.parent}:/usr/bin:/bin"
    sandbox.start()
    refused = refusal(sandbox.client(), "POST", "/terminals")
    assert (refused["status"], refused["reason"]) == (
        503,
        "Terminals need tmux 3.3 or later, and the server has tmux 3.2a.",
    )


@needs_sshd
def test_a_host_key_is_confirmed_pinned_and_replaced_only_by_naming_the_new_one(box, client, sshd):
    for wrong in (None, "SHA256:another"):
        refused = refusal(client, "POST", "/auth/connect", login_to(sshd, hostKey=wrong))
        assert (refused["status"], refused["code"], refused["hostKey"]) == (409, "HOST_KEY_UNKNOWN", sshd.fingerprint)
    for changes, status in [
        ({"credential": "wrong"}, 403),
        ({"host": "me@127.0.0.1"}, 422),
        ({"port": 70000}, 422),
        ({"authMethod": "sshKey"}, 422),
        ({"authMethod": "magic"}, 422),
    ]:
        assert refusal(client, "POST", "/auth/connect", login_to(sshd, **changes))["status"] == status, changes
    info = client.call("POST", "/auth/connect", login_to(sshd))["serverInfo"]
    assert info["claudeInstalled"] and info["claudeVersion"] == client.call("GET", "/server/status")["claudeVersion"]
    assert info["configPaths"]["settings"] == f"{sshd.home}/.claude/settings.json"
    client.call("POST", "/auth/connect", login_to(sshd, hostKey=None, authMethod="sshKey", credential=sshd.key))
    sshd.kill()
    assert refusal(client, "POST", "/auth/connect", login_to(sshd))["status"] == 502
    old_key = sshd.fingerprint
    sshd.change_host_key()
    sshd.start()
    for wrong in (None, old_key, "SHA256:another"):
        refused = refusal(client, "POST", "/auth/connect", login_to(sshd, hostKey=wrong))
        assert (refused["status"], refused["code"], refused["hostKey"]) == (409, "HOST_KEY_CHANGED", sshd.fingerprint)
    assert "password" not in sshd.log
    client.call("POST", "/auth/connect", login_to(sshd))
    [host] = client.call("GET", "/ssh/hosts")["items"]
    assert host["hostKey"] == sshd.fingerprint != old_key
    client.call("DELETE", f"/ssh/hosts/{host['id']}")
    assert refusal(client, "POST", "/auth/connect", login_to(sshd, hostKey=None))["code"] == "HOST_KEY_UNKNOWN"
    web_server = refusal(client, "POST", "/auth/connect", login_to(sshd, port=box.model.server_port))
    assert "not as an SSH server" in web_server["reason"]
    kept = b"".join(path.read_bytes() for path in (box.home / ".ils").rglob("*") if path.is_file()) + box.log.encode()
    assert sshd.password.encode() not in kept and sshd.key.splitlines()[2].encode() not in kept


@needs_sshd
def test_a_remote_terminal_runs_resizes_and_says_why_it_ended(box, client, sshd):
    def start(client):
        login = client.call("POST", "/auth/connect", login_to(sshd))["sessionId"]
        return login, Terminal.start(client, sshSessionId=login, cols=70, rows=12)

    login, terminal = start(client)
    assert terminal.run("whoami; echo $TERM; stty size") == [sshd.user, "xterm-256color", "12 70"]
    with terminal.viewer() as viewer:
        viewer.send("resize", cols=50, rows=20)
        wait_until("the new size", lambda: terminal.run("stty size") == ["20 50"])
        terminal.type("yes\r")
        terminal.wait(lambda screen: screen["scrollback"] > 1000)
        viewer.send("input", text="c", ctrl=True)
        assert terminal.run("echo stopped") == ["stopped"]
    terminal.type("exit 4\r")
    assert ending_of(terminal)["exitStatus"] == 4

    terminal = Terminal.start(client, sshSessionId=login)
    [shell] = terminal.run("echo $$")
    client.call("DELETE", terminal.path)
    wait_until("the hang-up", lambda: subprocess.run(["ps", "-p", shell], capture_output=True).returncode)

    terminal = Terminal.start(client, sshSessionId=login)
    client.call("POST", "/auth/disconnect", {"sessionId": login})
    assert ending_of(terminal) == {"reason": "The login was disconnected."}

    terminal = Terminal(client, start(box.client("stolen"))[1].info)
    revoke(client, "stolen")
    assert ending_of(terminal) == {"reason": "The device that logged in was revoked."}

    _, terminal = start(client)
    box.stop(signal.SIGKILL)
    box.start()
    assert ending_of(terminal) == {"reason": "The connection ended when ILS stopped."}

    _, terminal = start(client)
    sshd.kill()
    assert "exitStatus" not in ending_of(terminal) and PROMPT in "\n".join(terminal.screen()["lines"])
    wait_until("the login's end", lambda: client.call("GET", "/ssh/logins")["items"] == [])
