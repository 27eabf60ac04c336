"""The main flow in WebKit, the engine of every browser on an iPhone."""

import sys

import pytest

from sandbox.git import git, make_repository
from sandbox.model import text
from sandbox.webkit import click, find, launch, wait

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver exists only on Linux")


@pytest.fixture
def webkit(server):
    with launch(server.make_folder(".webkit")) as driver:
        yield driver


def test_pair_chat_approve_read_code_and_commit(webkit, server, client):
    make_repository(server, server.project, {"a.txt": "a\n"})
    server.model.script["Write"][1] = [text("```python\nreturn 1\n```\nFirst half. ", then="Second half.")]
    webkit.get(server.pairing_link())
    click(webkit, "button", "Pair")
    find(webkit, "h1", "Home")
    webkit.get(f"{server.url}/sessions/new?path={server.project}")
    click(webkit, "button", "Start session")
    click(webkit, "button", "Trust and start")
    find(webkit, "#composer textarea").send_keys("Write a note")
    click(webkit, "#send")
    find(webkit, ".approval", "Written by the tool.")
    wait(webkit, lambda: find(webkit, "[data-decision=allow]").value_of_css_property("pointer-events") != "none")
    click(webkit, "[data-decision=allow]")
    find(webkit, ".reply", "First half.")
    webkit.refresh()
    find(webkit, ".code .k", "return")
    server.model.released.set()
    find(webkit, ".reply", "First half. Second half.")

    client.call("POST", f"/projects/{client.call('GET', '/projects')['items'][0]['id']}/trust")
    click(webkit, "[aria-label=Changes]")
    find(webkit, ".added", "Written by the tool.")
    find(webkit, "#commit textarea").send_keys("Add a note")
    click(webkit, "#commit .primary")
    find(webkit, ".banner", "Committed as")
    assert git(server, server.project, "show", "HEAD:note.txt") == "Written by the tool.\n"
