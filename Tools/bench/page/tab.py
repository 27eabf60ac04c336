"""A browser tab, with meters for its main thread and its network."""

from playwright.sync_api import Page

from bench.results import Result, WrongAnswer
from sandbox.model import Json

TASK_LIMIT_MS = 100
# The browser reports no task that is shorter.
REPORTED_FROM_MS = 50
NOTE_LONG_TASKS = """
new PerformanceObserver((list) => list.getEntries().forEach((task) => noteLongTask(task.duration)))
  .observe({ type: "longtask", buffered: true });
"""
BLOCK_MAIN_THREAD = "ms => setTimeout(() => { for (const end = performance.now() + ms; performance.now() < end;); })"


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.long_tasks: list[float] = []
        # Bodies after decompression, those of open streams included.
        self.received_bytes = 0
        # Headers and bodies as they were on the wire, of the responses that have ended.
        self.transferred_bytes = 0
        page.expose_function("noteLongTask", lambda duration: self.long_tasks.append(duration))
        page.add_init_script(NOTE_LONG_TASKS)
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.devtools.send("Network.enable")
        self.devtools.on("Network.dataReceived", self._count_received)
        self.devtools.on("Network.loadingFinished", self._count_transferred)

    @property
    def main_thread_seconds(self) -> float:
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")

    def settle(self) -> None:
        """Leaves time for drawing, colouring and the reports on both."""
        self.page.wait_for_timeout(700)

    def start_watching(self) -> None:
        """Causes a long task first, so that a meter that sees nothing cannot pass for a fast page."""
        self.page.evaluate(BLOCK_MAIN_THREAD, TASK_LIMIT_MS + 20)
        if self.longest_task("A planted task").is_met:
            raise WrongAnswer("The browser did not report a long task")

    def longest_task(self, job: str) -> Result:
        """The longest main-thread task since the last call."""
        self.settle()
        longest, self.long_tasks = max(self.long_tasks, default=0), []
        figure = f"{longest:.0f} ms" if longest else f"under {REPORTED_FROM_MS} ms"
        return Result(f"{job}, longest task: {figure} (at most {TASK_LIMIT_MS})", longest <= TASK_LIMIT_MS)

    def _count_received(self, event: Json) -> None:
        self.received_bytes += event["dataLength"]

    def _count_transferred(self, event: Json) -> None:
        self.transferred_bytes += event["encodedDataLength"]
