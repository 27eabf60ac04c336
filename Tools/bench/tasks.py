"""What a preview and a command's endless output cost the server."""

import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from bench.memory import peak_memory
from bench.options import Options
from bench.results import Result, duration, expect, within
from bench.timing import time_once, wait_until
from sandbox.checkout import Checkout, allow_scripts, shell_step
from sandbox.client import events
from sandbox.dev_server import DevServer
from sandbox.home import Sandbox
from sandbox.previews import Visitor

ROUNDS = 300
MEMORY_LIMIT = 10e6


def added_time(app: DevServer, visitor: Visitor) -> float:
    def direct() -> bytes:
        with closing(HTTPConnection("127.0.0.1", app.server_port)) as connection:
            connection.request("GET", "/")
            return connection.getresponse().read()

    check = partial(expect, "The page", wanted=app.page.encode())
    pairs = [(time_once(direct, check), time_once(lambda: visitor.request("/").read(), check)) for _ in range(ROUNDS)]
    return statistics.median(pair[1] for pair in pairs) - statistics.median(pair[0] for pair in pairs)


def cost_of(job: str, work: Checkout, run: Callable[[], None]) -> Iterator[Result]:
    assert work.sandbox.server
    before, times = peak_memory(work.sandbox.server.pid), list[float]()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run)
        while not running.done():
            times.append(time_once(lambda: work.session["id"], partial(expect, "The session", wanted=work.id)))
            time.sleep(0.01)
        running.result()
    growth = peak_memory(work.sandbox.server.pid) - before
    yield Result(f"{job}, added memory: {growth / 1e6:.1f} MB (under 10 MB)", growth < MEMORY_LIMIT)
    slow = sorted(times)[len(times) * 99 // 100]
    yield within(f"{job}, 99% of {len(times)} other requests (slowest {duration(max(times))})", slow, 0.02)


def download(visitor: Visitor, size: int) -> None:
    response = visitor.request(f"/bytes?count={size}")
    expect("The download", sum(len(piece) for piece in iter(partial(response.read, 1 << 20), b"")), size)


def print_a_lot(work: Checkout, size: int, by_claude: bool) -> None:
    script = f"for n in $(seq 20); do yes 'A line of output' | head -c {size // 20}; sleep 0.1; done; echo; echo End"
    with work.client.request("GET", f"/sessions/{work.id}/events") as stream:
        if by_claude:
            work.turn(shell_step(work.sandbox, script, run_in_background=True))
        else:
            work.call("POST", "/shell", {"command": script})
        reports = (task for event in events(stream) for task in event.get("tasks", []))
        started = next(task["id"] for task in reports if task["status"] == "running")
        next(task for task in reports if task["id"] == started and task["status"] == "completed")
    expect("The output", "\nEnd" in work.call("GET", f"/tasks/{started}/output")["text"], True)
    wait_until("the turn's end", lambda: work.session["status"] == "idle")


def measure(options: Options) -> Iterator[Result]:
    with Sandbox(options.ils) as sandbox, closing(DevServer()) as app:
        allow_scripts(sandbox)
        sandbox.start()
        work = Checkout(sandbox, sandbox.client(), sandbox.project)
        work.turn("true")
        with closing(Visitor(work.client.call("POST", "/previews", {"port": app.server_port}))) as visitor:
            yield within("A preview, added to a request", added_time(app, visitor), 0.001)
            yield from cost_of("A download of 1 GB", work, partial(download, visitor, int(1e9 * options.scale)))
        for job, by_claude in [("Claude's command prints 100 MB", True), ("A typed command prints 100 MB", False)]:
            yield from cost_of(job, work, partial(print_a_lot, work, int(1e8 * options.scale), by_claude))
