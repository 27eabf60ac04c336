"""A very long reply, of code or of prose, streamed fast: a delta at its end must cost what one at its start did."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from bench.page.tab import Tab
from bench.results import Result, WrongAnswer, expect
from bench.timing import cpu_seconds
from sandbox import browser
from sandbox.home import Sandbox
from sandbox.model import text

LINES = 10_000
PARAGRAPHS = 2700
DELTAS = 3000
DELTAS_PER_SECOND = 100
# As shares of the reply. They leave out the start and the end of the turn, which are other work.
FIRST_PART, LAST_PART = (0.05, 0.30), (0.70, 0.95)
# By what factor the last part may exceed the first. Equal work differs this much in time on a shared machine.
TIME_NOISE = 1.25
# Line numbers get longer, and deltas fall into batches differently.
BYTES_NOISE = 1.1
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Reading:
    deltas: int
    totals: tuple[float, float, float]

    def per_delta_since(self, earlier: "Reading") -> list[float]:
        count = self.deltas - earlier.deltas
        return [(now - then) / count for now, then in zip(self.totals, earlier.totals, strict=True)]


def measure(tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    code = "\n".join(f'total_{number:05} = add(total, "line", {number:05})  # a step' for number in range(LINES))
    yield from stream(f"{LINES:,} lines of code", f"```python\n{code}\n```\nThe end.", tab, sandbox)
    expect("The code on the page", "\n".join(tab.page.locator(".code code").all_text_contents()), code)


def measure_prose(tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    sentences = "It reads the **cache** first, and asks `fetch` only for what is missing. " * 5
    paragraphs = [f"Part {number:04}. {sentences}".strip() for number in range(PARAGRAPHS)]
    yield from stream("1 MB of prose", "\n\n".join(paragraphs), tab, sandbox)
    expect("Paragraphs on the page", tab.page.locator(".reply p").count(), PARAGRAPHS)


def stream(name: str, reply: str, tab: Tab, sandbox: Sandbox) -> Iterator[Result]:
    sandbox.model.script = {"Stream": [[text(reply, 1 / DELTAS_PER_SECOND)]]}
    sandbox.model.delta_length = len(reply) // DELTAS
    open_chat(tab, sandbox)
    browser.send(tab.page, "Stream")
    readings = [read_at(share, tab, sandbox) for share in FIRST_PART + LAST_PART]
    tab.page.locator(".notice.quiet").wait_for()
    longest = tab.longest_task(name)
    times = sandbox.model.delta_times
    pace = (len(times) - 1) / (times[-1] - times[0])
    yield Result(f"{len(times):,} deltas of {sandbox.model.delta_length} characters, {pace:.0f} a second")
    yield longest
    yield from compare(readings[1].per_delta_since(readings[0]), readings[3].per_delta_since(readings[2]))


def open_chat(tab: Tab, sandbox: Sandbox) -> None:
    sandbox.start()
    session = sandbox.client().call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"]
    browser.pair(tab.page, sandbox)
    tab.page.goto(f"{sandbox.url}/sessions/{session}")
    tab.start_watching()


def read_at(share: float, tab: Tab, sandbox: Sandbox) -> Reading:
    assert sandbox.server
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(sandbox.model.delta_times) < share * DELTAS:
        if time.monotonic() > deadline:
            raise WrongAnswer("The model's reply stopped short")
        # Not `time.sleep`, during which the browser's reports would not be read.
        tab.page.wait_for_timeout(50)
    totals = (1000 * cpu_seconds(sandbox.server.pid), 1000 * tab.main_thread_seconds, tab.received_bytes)
    return Reading(len(sandbox.model.delta_times), totals)


def compare(first: list[float], last: list[float]) -> Iterator[Result]:
    costs = ("Server CPU", "ms", TIME_NOISE), ("Main thread", "ms", TIME_NOISE), ("Received", "bytes", BYTES_NOISE)
    for (name, unit, noise), early, late in zip(costs, first, last, strict=True):
        figures = f"{early:.3g} {unit} at first, {late:.3g} at last, {late / early:.2f} times as much"
        yield Result(f"{name} per delta: {figures} (at most {noise})", late <= noise * early)
