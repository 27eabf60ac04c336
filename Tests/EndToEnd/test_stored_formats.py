"""A state.db of every format so far opens whole."""

import json
import sqlite3
from contextlib import closing

import pytest

from sandbox.client import Client
from sandbox.waiting import eventually
from state_fixture import FIXTURES, HOME, PROJECT

# These follow from the clock, the home folder's path, the transcripts or the machine, and not from what was stored.
DERIVED = {"lastSeenAt", "projectId", "encodedProjectPath", "encodedPath", "messageCount", "addresses", "tunnel"}
DERIVED |= {"pricesDate", "transcriptBytes"}
FORMATS = sorted(int(file.stem.removeprefix("state-")) for file in FIXTURES.glob("state-*.json"))


def limited_to(old, new):
    """Leaves out the fields that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        derived = DERIVED | ({"id"} if "encodedPath" in old else set())
        return {key: limited_to(old[key], new.get(key)) for key in old.keys() - derived}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [limited_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("version", FORMATS)
def test_it_is_backed_up_migrated_and_shows_all_that_it_held(sandbox, version):
    script, recording = (
        (FIXTURES / f"state-{version}.{suffix}").read_text().replace(HOME, str(sandbox.home))
        for suffix in ("sql", "json")
    )
    state = sandbox.make_folder(".ils") / "state.db"
    with closing(sqlite3.connect(state)) as database:
        database.executescript(script)
    # The ledger came with format 6.
    if version >= 6:
        with closing(sqlite3.connect(state.with_name("usage.db"))) as database:
            database.executescript((FIXTURES / f"state-{version}.usage.sql").read_text())
    sandbox.start()
    recorded = json.loads(recording)
    client = Client(sandbox.port, recorded["token"])
    (project,) = client.call("GET", "/projects")["items"]
    for route, old in recorded["replies"].items():
        if route == "/machines":
            eventually(lambda: client.call("GET", "/machines")["items"][0]["status"] != "connecting")
        assert limited_to(old, client.call("GET", route.replace(PROJECT, project["id"]))) == limited_to(old, old), route

    assert format_of(state) == FORMATS[-1], "today's format has no fixture yet"
    backups = [format_of(backup) for backup in state.parent.glob("state.db.format-*")]
    assert backups == ([version] if version < FORMATS[-1] else [])
