import pytest
from playwright.sync_api import expect, sync_playwright

from sandbox import browser
from sandbox.home import DEBUG_BUILD, Sandbox
from sandbox.model import text, think, tool

expect.set_options(timeout=15_000)


@pytest.fixture
def sandbox():
    """A scratch home whose server has not been started."""
    with Sandbox(DEBUG_BUILD) as sandbox:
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
    return client.call("POST", "/sessions", {"path": str(server.project)})["id"]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    chromium = browser.launch(playwright)
    yield chromium
    chromium.close()


@pytest.fixture
def phone(playwright, chromium):
    """A phone's browser. A script error or a breach of the content policy fails the test."""
    page = browser.phone(playwright, chromium)
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
    page.set_default_timeout(15_000)
    yield page
    page.context.close()
    assert problems == []


@pytest.fixture
def chat(phone, server, session):
    """A paired phone that shows a new session."""
    browser.pair(phone, server)
    phone.goto(f"{server.url}/sessions/{session}")
    return phone
