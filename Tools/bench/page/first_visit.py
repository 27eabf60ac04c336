"""What a browser with an empty cache fetches on its way to a chat."""

from collections.abc import Iterator

from bench.page.tab import Tab
from bench.results import Result, WrongAnswer
from sandbox import browser
from sandbox.home import Sandbox

LIMIT_KB = 100


def measure(tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    sandbox.start()
    session = sandbox.client().call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"]
    browser.pair(tab.page, sandbox)
    tab.page.goto(f"{sandbox.url}/sessions/{session}")
    tab.page.locator("#connection[data-state=connected]").wait_for(state="attached")
    tab.settle()
    if not tab.transferred_bytes:
        raise WrongAnswer("The browser reported no transfer")
    size = tab.transferred_bytes / 1000
    yield Result(f"First visit (pairing, Home and a new chat): {size:.0f} KB (under {LIMIT_KB})", size < LIMIT_KB)
