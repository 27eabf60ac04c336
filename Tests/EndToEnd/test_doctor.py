"""`ils doctor`, and the same checks in Settings."""

import socket
import sqlite3
import subprocess
from contextlib import closing

from playwright.sync_api import expect

from sandbox.home import CLAUDE


def finding(result, title):
    """The line of one check, with the advice below it."""
    lines = result.stdout.splitlines() + [""]
    [index] = [index for index, line in enumerate(lines) if line[9:].startswith(f"{title}: ")]
    return " ".join(lines[index : index + 2])


def test_a_sound_installation_passes_and_names_the_tested_cli(server):
    result = server.run("doctor")
    assert result.returncode == 0 and "Problem" not in result.stdout
    assert server.url in finding(result, "Port")
    installed = subprocess.run(
        [CLAUDE, "--version"], env=server.environment, capture_output=True, text=True, check=True
    )
    assert finding(result, "Claude Code").startswith(f"OK       Claude Code: Version {installed.stdout.split()[0]},")


def test_each_fault_comes_with_its_fix(sandbox):
    del sandbox.environment["ANTHROPIC_API_KEY"]
    (sandbox.make_folder(".claude") / "settings.json").write_text('{\n"model": "opus",\n}')
    for name in "state.db", "index.db":
        (sandbox.make_folder(".ils") / name).write_bytes(b"Not a database. " * 100)
    with socket.create_server(("127.0.0.1", 0)) as other:
        sandbox.configure(port=other.getsockname()[1])
        result = sandbox.run("doctor")
    assert (result.returncode, result.stderr) == (1, "ils: 3 problems to fix.\n")
    assert "claude auth login" in finding(result, "Login")
    assert "Stop the program that has it" in finding(result, "Port")
    assert "backup" in finding(result, "Devices and sessions")
    assert "rebuilt" in finding(result, "Search index")
    assert "Line 2" in finding(result, "Claude Code’s folder")
    assert (sandbox.home / ".ils/state.db").read_bytes() == b"Not a database. " * 100


def test_a_missing_cli_and_a_broken_config_are_problems(sandbox):
    sandbox.environment["ILS_CLAUDE"] = str(sandbox.home / "gone")
    sandbox.configure(port="high")
    result = sandbox.run("doctor")
    assert "ILS_CLAUDE is set to" in finding(result, "Claude Code")
    assert '"port" must be a whole number' in finding(result, "Options")


def test_a_state_database_of_a_newer_release_is_refused_and_left_alone(sandbox):
    sandbox.client()
    state = sandbox.home / ".ils/state.db"
    with closing(sqlite3.connect(state)) as database:
        database.execute("PRAGMA user_version = 99")
    before = state.read_bytes()
    assert "newer release" in finding(sandbox.run("doctor"), "Devices and sessions")
    result = sandbox.run("serve", "--port=0")
    assert result.returncode == 1 and "newer release (format 99" in result.stderr
    assert state.read_bytes() == before


def test_settings_shows_the_same_checks(talk):
    talk.page.goto(f"{talk.server.url}/settings")
    talk.page.get_by_role("link", name="Doctor").click()
    checks = talk.client.call("GET", "/server/doctor")["items"]
    assert {"claude", "login", "port", "dataFolder", "stateDatabase", "usageLedger", "index", "tmux"} <= {
        each["id"] for each in checks
    }
    expect(talk.page.get_by_role("link", name="Check again")).to_be_in_viewport()
    for check in checks:
        assert "not installed" not in check.get("advice", "")
        expect(talk.page.locator(".card .title").get_by_text(check["title"], exact=True)).to_be_visible()
