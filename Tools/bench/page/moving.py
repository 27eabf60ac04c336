"""Going from Home to a chat and back, on a slow processor."""

from collections.abc import Iterator
from statistics import median

from bench.page.tab import Tab
from bench.results import Result, within
from sandbox import browser
from sandbox.home import Sandbox

SLOWDOWN = 4
ROUNDS = 7
LIMIT_SECONDS = 0.1
FIRST_PAINT = """() => new Promise((resolve) => new PerformanceObserver(
  (list) => list.getEntriesByName("first-contentful-paint").forEach((paint) => resolve(paint.startTime))
).observe({ type: "paint", buffered: true }))"""


def measure(tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    sandbox.start()
    page, client = tab.page, sandbox.client()
    session = client.call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"]
    for _ in range(5):
        list(client.chat(session, "Hi"))
    browser.pair(page, sandbox)
    browser.wait_for_worker(page)
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    times: dict[str, list[float]] = {f"main a[href='/sessions/{session}']": [], "a[href='/']": []}
    for _ in range(ROUNDS):
        for link, measured in times.items():
            tab.settle()
            with page.expect_navigation():
                page.locator(link).first.dispatch_event("click")
            measured.append(page.evaluate(FIRST_PAINT) / 1000)
    for job, measured in zip(("Home to a chat", "A chat to Home"), times.values(), strict=True):
        yield within(f"{job}, drawn with the processor slowed {SLOWDOWN} times", median(measured), LIMIT_SECONDS)
