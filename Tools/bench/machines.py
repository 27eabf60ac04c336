"""What ten linked servers cost, of which one is frozen."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench.chat import DELTA_GAP_SECONDS, DELTAS, arrival_times, milliseconds, timings
from bench.memory import own_memory
from bench.options import Options
from bench.results import Result, duration, expect
from bench.timing import cpu_seconds, median_time, wait_until
from sandbox.client import Client, events
from sandbox.history import Transcript
from sandbox.home import Sandbox
from sandbox.model import DELTA_LENGTH, text

LINKS = 10
SESSIONS = 100
ROUNDS = 6
IDLE_SECONDS = 20


def start(sandbox: Sandbox, name: str) -> Client:
    for number in range(SESSIONS):
        session = Transcript(sandbox.home / ".claude", sandbox.make_folder(f"code/app{number % 10}"))
        session.prompt(f"Task {number} on {name}")
        session.reply("Done.")
        session.save()
    sandbox.configure(name=name)
    sandbox.start()
    client = sandbox.client()
    wait_until("the index", lambda: client.call("GET", "/server/status")["index"]["complete"])
    return client


def family(sandbox: Sandbox) -> list[int]:
    """The server, and the `curl` of each link."""
    assert sandbox.server
    tasks = Path(f"/proc/{sandbox.server.pid}/task").glob("*/children")
    children = [int(pid) for task in tasks for pid in task.read_text().split()]
    return [sandbox.server.pid, *(pid for pid in children if Path(f"/proc/{pid}/comm").read_text() == "curl\n")]


def memory(sandbox: Sandbox) -> float:
    return sum(own_memory(pid) or 0 for pid in family(sandbox))


def delta_delays(peer: Sandbox, direct: Client, via: Client, query: str) -> list[float]:
    session = direct.call("POST", "/sessions", {"path": str(peer.project), "trust": True})["id"]
    with via.request("POST", f"/chat/stream{query}", {"sessionId": session, "prompt": "Stream"}) as stream:
        return timings(peer, 0, arrival_times(events(stream)))[1]


def measure(options: Options) -> Iterator[Result]:
    if not Path("/proc").exists():
        yield Result("Not measured: it reads /proc")
        return
    with ExitStack() as stack:
        hub, *peers = (stack.enter_context(Sandbox(options.ils)) for _ in range(LINKS + 1))
        client, clients = start(hub, "hub"), [start(peer, f"peer{number}") for number, peer in enumerate(peers)]
        home = partial(client.page, "/")
        alone = median_time(home, lambda page: expect("Own sessions on Home", b"on hub" in page, True), 100)
        before = memory(hub)
        ids = [client.call("POST", "/machines", {"link": peer.pairing_link()})["id"] for peer in peers]
        cpu = -sum(map(cpu_seconds, family(hub)))
        time.sleep(IDLE_SECONDS)
        cpu += sum(map(cpu_seconds, family(hub)))
        each = (memory(hub) - before) / LINKS / 1e6
        yield Result(f"An idle link, with its curl: {each:.1f} MB of RssAnon (under 3)", each < 3)
        share = cpu / LINKS / IDLE_SECONDS
        yield Result(f"An idle link's CPU: {share:.3%} of a core (under 0.1%)", share < 0.001)

        assert peers[-1].server
        peers[-1].server.send_signal(signal.SIGSTOP)
        stack.callback(peers[-1].server.send_signal, signal.SIGCONT)
        linked = median_time(home, lambda page: expect("Linked sessions on Home", b"on peer9" in page, True), 100)
        figures = f"{duration(linked)}, one machine {duration(alone)}, {linked / alone:.2f} times"
        yield Result(f"Home with {LINKS} links: {figures} (at most 2)", linked <= 2 * alone)

        peers[0].model.script = {"Stream": [[text("x" * DELTA_LENGTH * DELTAS, DELTA_GAP_SECONDS)]]}
        sides = [(clients[0], ""), (client, f"?machine={ids[0]}")]
        rounds = [[delta_delays(peers[0], clients[0], *side) for side in sides] for _ in range(ROUNDS)]
        direct, remote = (milliseconds([delay for each in rounds for delay in each[side]]) for side in (0, 1))
        figures = f"{direct:.2f} ms direct, {remote:.2f} ms through a link"
        yield Result(f"Delta, median: {figures} (at most 2 more)", remote - direct <= 2)
