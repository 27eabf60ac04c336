import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from sandbox import browser
from sandbox.checkout import Checkout, allow_scripts
from sandbox.home import TESTED_BUILD, Sandbox
from sandbox.model import text, think, tool
from sandbox.pull_requests import PullRequests
from talk import Talk

PATIENCE_MS = 15_000
CHEAP_DRAWING = ("--disable-gpu", "--disable-software-rasterizer")
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def sandbox():
    """A scratch home whose server has not been started."""
    with Sandbox(TESTED_BUILD) as sandbox:
        write = tool("Write", file_path=str(sandbox.project / "note.txt"), content="Written by the tool.\n")
        sandbox.model.script = {
            "Hold": [[text("First half. ", then="Second half.")]],
            "Write": [[think("A file is wanted."), write], [text("That is **settled**.")]],
        }
        yield sandbox


@pytest.fixture
def server(sandbox):
    sandbox.start()
    return sandbox


@pytest.fixture
def client(server):
    return server.client()


@pytest.fixture
def session(server, client):
    return client.call("POST", "/sessions", {"path": str(server.project), "trust": True})["id"]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    """The headless shell has the same engine, and opens a page without building a browser's window around it."""
    with browser.launch(playwright, *CHEAP_DRAWING, program="chromium-headless-shell") as chromium:
        yield chromium


@pytest.fixture
def whole_chromium(playwright):
    """For what the headless shell lacks, such as notifications."""
    with browser.launch(playwright, *CHEAP_DRAWING) as chromium:
        yield chromium


@contextmanager
def watched(page):
    """A script error or a breach of the content policy fails the test."""
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
    page.set_default_timeout(PATIENCE_MS)
    yield page
    page.context.close()
    assert problems == []


@pytest.fixture
def phone(playwright, chromium, request):
    has_worker = not request.node.get_closest_marker("intercepts")
    with watched(browser.phone(playwright, chromium, has_worker, scale=1)) as page:
        yield page


@pytest.fixture
def chat(phone, server, client, session):
    """A paired phone that shows a new session."""
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/sessions/{session}")
    return phone


@pytest.fixture(scope="session")
def shared():
    """One server and its client, for the tests that need only a session of their own."""
    with Sandbox(TESTED_BUILD) as server:
        server.start()
        yield server, server.client()


@pytest.fixture(scope="session")
def scripted():
    """One server on which Claude may run scripts unasked, with its client and a mock for `gh`."""
    with Sandbox(TESTED_BUILD) as server:
        github = PullRequests()
        server.environment.update(github.environment)
        allow_scripts(server)
        server.start()
        yield server, server.client(), github
        github.close()


@pytest.fixture
def repository(scripted):
    """Makes a session in a new repository with these files."""
    server, client, _ = scripted
    server.model.script = {}
    server.model.released.clear()
    yield lambda files: Checkout.of_new_repository(server, client, files)
    server.model.released.set()
    for session in client.call("GET", "/sessions")["items"]:
        client.call("DELETE", f"/sessions/{session['id']}")


@contextmanager
def talking(page, server, client):
    browser.sign_in(page, client.token)
    server.model.script = {}
    server.model.released.clear()
    talk = Talk(page, server, client, Path(tempfile.mkdtemp(dir=server.project.parent)))
    talk.open()
    yield talk
    # An open page would go elsewhere when its session is deleted, and closing a context at that moment can hang.
    for opened in page.context.pages:
        opened.close()
    server.model.released.set()
    for session in client.call("GET", "/sessions")["items"]:
        client.call("DELETE", f"/sessions/{session['id']}")


@pytest.fixture
def talk(phone, shared):
    """A phone that shows a new session, in an empty folder."""
    with talking(phone, *shared) as talk:
        yield talk


@pytest.fixture
def desk_talk(chromium, shared):
    with watched(browser.desktop(chromium)) as page, talking(page, *shared) as talk:
        yield talk
