"""A session of thousands of messages: opened, scrolled through, and paged back."""

from collections.abc import Iterator

from bench.page.tab import Tab
from bench.results import Result, expect
from sandbox import browser
from sandbox.history import Transcript, bash
from sandbox.home import Sandbox

MESSAGES = 5000
# A prompt, a call, its result and a reply.
TURNS = MESSAGES // 4
# Enough to pass the point from which the page shows a stretch of the past, and no longer grows.
PAGES_BACK = 8
REPLY = """It was the **cache**, as `store.py` shows:

- a key was missing
- a value was stale

```python
def load(key):
    return cache.get(key) or fetch(key)
```

| Test | Result |
|---|---|
| `test_load` | passes |
"""
SCROLL_TO_TOP = """async (scroller) => {
  while (scroller.scrollTop > 0) {
    scroller.scrollTop -= scroller.clientHeight / 2;
    await new Promise(requestAnimationFrame);
  }
}"""


def measure(tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    page, session = tab.page, write_session(sandbox)
    sandbox.start()
    browser.pair(page, sandbox)
    page.locator(f"main [href$='{session}']").first.wait_for()
    expect("Messages", sandbox.client().call("GET", f"/sessions/{session}/messages?limit=1")["total"], MESSAGES)
    tab.start_watching()

    page.goto(f"{sandbox.url}/sessions/{session}")
    expect("The last prompt", page.locator(".bubble").last.text_content(), prompt(TURNS - 1))
    yield tab.longest_task(f"{MESSAGES:,} messages, opened")
    turns_per_page = page.locator(".bubble").count()
    page.locator("#conversation").evaluate(SCROLL_TO_TOP)
    yield tab.longest_task(f"{MESSAGES:,} messages, scrolled")
    for count in range(2, PAGES_BACK + 2):
        with page.expect_navigation():
            page.locator(".earlier").tap()
        first = page.locator(".bubble").first.text_content()
        expect("The first prompt", first, prompt(TURNS - count * turns_per_page))
        tab.settle()
        page.locator("#conversation").evaluate(SCROLL_TO_TOP)
    yield tab.longest_task(f"{MESSAGES:,} messages, paged back {PAGES_BACK} times")


def prompt(turn: int) -> str:
    return f"Why does test {turn} fail?"


def write_session(sandbox: Sandbox) -> str:
    session = Transcript(sandbox.home / ".claude", sandbox.project, seed=1)
    for turn in range(TURNS):
        session.prompt(prompt(turn))
        session.call(bash(f"pytest -k test_{turn}", "A line of output\n" * 30), text="I’ll run it.")
        session.reply(REPLY, thinking="The output names the cache.")
    session.save()
    return session.id
