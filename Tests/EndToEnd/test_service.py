"""`ils service`, with mocks for systemd's commands, which are first on the search path."""

import os
import re
import sys
from pathlib import Path

import pytest

from sandbox.home import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mock is for systemd")


@pytest.fixture
def system(sandbox):
    programs = sandbox.make_folder("my bin 100%")
    for name in "systemctl", "loginctl", "systemd-run":
        (programs / name).symlink_to(ROOT / "Tests/systemd_mock.py")
    sandbox.environment["PATH"] = f"{programs}:{sandbox.environment['PATH']}"
    yield sandbox
    sandbox.environment.pop("REFUSED", None)
    sandbox.run("service", "uninstall")


def unit(sandbox):
    return sandbox.home / ".config/systemd/user/ils.service"


def test_the_service_keeps_its_options_finds_claude_and_can_be_removed(system):
    system.environment["ILS_HOME"] = """it's "$HOME" 5% \\ data"""
    system.environment |= {"AWS_SECRET_ACCESS_KEY": 'hush "%h"\n$x', "NO_PROXY": "127.0.0.1", "TMUX": "/gone"}
    installed = system.run("service", "install", "--port", "0", "--allow-bypass")
    assert installed.returncode == 0, installed.stderr
    private = system.home / system.environment["ILS_HOME"] / "service-environment.json"
    assert private.stat().st_mode & 0o777 == 0o600 and not re.search("sk-ant|hush", unit(system).read_text())
    assert f"loginctl --no-ask-password enable-linger {os.getuid()}" in (system.home / "calls").read_text()

    system.port = int(re.search(r":(\d+)", system.run("service", "status").stdout)[1])
    client = system.client()
    status = client.call("GET", "/server/status")
    assert status["allowsBypass"] and status["configPaths"]["ils"] == f"{system.home}/{system.environment['ILS_HOME']}"
    session = client.call("POST", "/sessions", {"path": str(system.project), "trust": True})["id"]
    assert [event["isError"] for event in client.chat(session, "Hi") if event["type"] == "result"] == [False]
    (claude,) = (
        each["pid"]
        for each in client.call("GET", "/system/processes?claude=true&limit=500")["items"]
        if str(system.project) == os.path.realpath(f"/proc/{each['pid']}/cwd")
    )
    variables = Path(f"/proc/{claude}/environ").read_text().split("\0")
    assert {'AWS_SECRET_ACCESS_KEY=hush "%h"\n$x', "NO_PROXY=127.0.0.1"} <= set(
        variables
    ) and "TMUX=/gone" not in variables

    terminal = client.call("POST", "/terminals", {})["id"]
    client.call("DELETE", f"/terminals/{terminal}")
    scoped = re.findall(
        r"systemd-run --user --scope .* --expand-environment=no -- (\S+)", (system.home / "calls").read_text()
    )
    assert {"claude", "sh", "tmux"} == {Path(program).name for program in scoped}

    assert system.run("service", "uninstall").returncode == 0 and not unit(system).exists()
    assert not private.exists() and "not running" in system.run("pair").stderr
    assert "not installed" in system.run("service", "status").stderr


def test_a_service_that_will_not_outlive_a_logout_says_so(system):
    system.environment["REFUSED"] = "enable-linger"
    assert "sudo loginctl enable-linger" in system.run("service", "install", "--port=0").stdout


def test_a_failed_installation_names_its_cause_and_leaves_no_unit(system):
    assert "missing.pem" in system.run("service", "install", "--tls-cert=missing.pem", "--tls-key=missing.pem").stderr
    system.environment["REFUSED"] = "daemon-reload"
    assert "Access denied" in system.run("service", "install").stderr
    system.start()
    assert "already running by hand" in system.run("service", "install").stderr
    assert not unit(system).exists()
