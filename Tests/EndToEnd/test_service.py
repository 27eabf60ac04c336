"""`ils service`, with mocks for systemd's commands, which are first on the search path."""

import json
import os
import re
import sys

import pytest

from sandbox.home import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mock is for systemd")


@pytest.fixture
def system(sandbox):
    programs = sandbox.make_folder("my bin 100%")
    for name in "systemctl", "loginctl":
        (programs / name).symlink_to(ROOT / "Tests/systemd_mock.py")
    sandbox.environment["PATH"] = f"{programs}:{sandbox.environment['PATH']}"
    # The service gets no secrets from the shell, so Claude Code must have them in its settings.
    variables = {
        name: value for name, value in sandbox.environment.items() if re.match("ANTHROPIC|CLAUDE|DISABLE", name)
    }
    (sandbox.make_folder(".claude") / "settings.json").write_text(json.dumps({"env": variables}))
    yield sandbox
    sandbox.environment.pop("REFUSED", None)
    sandbox.run("service", "uninstall")


def unit(sandbox):
    return sandbox.home / ".config/systemd/user/ils.service"


def test_the_service_keeps_its_options_finds_claude_and_can_be_removed(system):
    system.environment["ILS_HOME"] = """it's "$HOME" 5% \\ data"""
    installed = system.run("service", "install", "--port", "0", "--allow-bypass")
    assert installed.returncode == 0, installed.stderr
    assert "ANTHROPIC_API_KEY" in installed.stdout and "sk-ant" not in unit(system).read_text()
    assert f"loginctl --no-ask-password enable-linger {os.getuid()}" in (system.home / "calls").read_text()

    system.port = int(re.search(r":(\d+)", system.run("service", "status").stdout)[1])
    client = system.client()
    status = client.call("GET", "/server/status")
    assert status["allowsBypass"] and status["configPaths"]["ils"] == f"{system.home}/{system.environment['ILS_HOME']}"
    session = client.call("POST", "/sessions", {"path": str(system.project), "trust": True})["id"]
    assert [event["isError"] for event in client.chat(session, "Hi") if event["type"] == "result"] == [False]

    assert system.run("service", "uninstall").returncode == 0 and not unit(system).exists()
    assert "not running" in system.run("pair").stderr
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
