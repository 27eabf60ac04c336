"""Measures what ILS adds to the CLI, beside driving the CLI directly."""

import json
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bench.memory import own_memory
from bench.options import Options
from bench.results import Result
from sandbox.client import Client, events
from sandbox.home import CLAUDE, Sandbox
from sandbox.model import DELTA_LENGTH, Json, text

ROUNDS = 15
WORKING_SESSIONS = 16
DELTAS = 100
DELTA_GAP_SECONDS = 0.01
# About the least time in which someone opens a session and types a word.
TYPING_SECONDS = 1.0
CHAT_FLAGS = "-p --input-format=stream-json --output-format=stream-json --verbose --include-partial-messages"


@contextmanager
def direct_chat(sandbox: Sandbox, prompt: str, is_warm: bool) -> Iterator[tuple[float, Iterator[Json]]]:
    """Starts the CLI and sends a prompt, at once or after warming it. Yields the clock's start, and the output."""
    start = time.perf_counter()
    with subprocess.Popen(
        [CLAUDE, *CHAT_FLAGS.split(), "--setting-sources=user"],
        env=sandbox.environment,
        cwd=sandbox.project,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdin and process.stdout
        if is_warm:
            process.stdin.write(b'{"type":"control_request","request_id":"1","request":{"subtype":"initialize"}}\n')
            process.stdin.flush()
            process.stdout.readline()
            time.sleep(TYPING_SECONDS)
            start = time.perf_counter()
        process.stdin.write(
            json.dumps({"type": "user", "message": {"role": "user", "content": prompt}}).encode() + b"\n"
        )
        process.stdin.close()
        yield start, map(json.loads, process.stdout)


def arrival_times(stream: Iterator[Json]) -> list[float]:
    """When each text delta arrived, whether the events are the CLI's or the server's."""
    deltas = (event.get("event", event).get("delta", {}) for event in stream)
    return [time.perf_counter() for delta in deltas if delta.get("type") in ("text_delta", "textDelta")]


def direct_round(sandbox: Sandbox, is_warm: bool = False) -> tuple[float, list[float]]:
    with direct_chat(sandbox, "Stream", is_warm) as (start, stream):
        return timings(sandbox, start, arrival_times(stream))


def served_round(sandbox: Sandbox, client: Client) -> tuple[float, list[float]]:
    session = client.call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"]
    with client.request("POST", f"/sessions/{session}/events") as opened:
        next(events(opened))
    time.sleep(TYPING_SECONDS)
    start = time.perf_counter()
    measured = timings(sandbox, start, arrival_times(client.chat(session, "Stream")))
    client.call("DELETE", f"/sessions/{session}")
    return measured


def timings(sandbox: Sandbox, start: float, arrivals: list[float]) -> tuple[float, list[float]]:
    """The time to the first delta, and each delta's time from the model to us."""
    departures, sandbox.model.delta_times = sandbox.model.delta_times, []
    return arrivals[0] - start, [arrival - departure for departure, arrival in zip(departures, arrivals, strict=True)]


def memory_mb(sandbox: Sandbox) -> float:
    assert sandbox.server
    time.sleep(2)
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(sandbox.server.pid)])) * 1024 / 1e6


def milliseconds(seconds: list[float], percentile: int = 50) -> float:
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[percentile - 1]


def take_back(options: Options) -> Result:
    """From starting the server until each working session has given its partial reply."""
    with Sandbox(options.ils, {"Hold": [[text("Half", then=".")]]}) as sandbox:
        sandbox.start()
        client, new = sandbox.client(), {"path": str(sandbox.project), "trust": True}
        sessions = [client.call("POST", "/sessions", new)["id"] for _ in range(WORKING_SESSIONS)]
        for session in sessions:
            next(event for event in client.chat(session, "Hold") if event["type"] == "streamEvent")
        sandbox.stop(signal.SIGKILL)
        start, partials = time.perf_counter(), []
        sandbox.start()
        for session in sessions:
            with client.request("POST", f"/sessions/{session}/events") as opened:
                partials.append(next(events(opened)).get("delta", {}).get("text"))
        seconds = time.perf_counter() - start
    is_right = seconds <= 1 and set(partials) == {"Half"}
    return Result(f"{WORKING_SESSIONS} working sessions taken back in {seconds:.2f} s (at most 1)", is_right)


def measure(options: Options) -> Iterator[Result]:
    with Sandbox(options.ils, {"Stream": [[text("x" * DELTA_LENGTH * DELTAS, DELTA_GAP_SECONDS)]]}) as sandbox:
        sandbox.start()
        client = sandbox.client()
        fresh = memory_mb(sandbox)
        # Interleaved, so that noise affects both sides equally. The first round only warms the disk cache.
        rounds = [
            (direct_round(sandbox), served_round(sandbox, client), direct_round(sandbox, True))
            for _ in range(ROUNDS + 1)
        ][1:]
        used = memory_mb(sandbox)
        own = own_memory(sandbox.server.pid) if sandbox.server else None

    cold, opened, warm = (milliseconds([each[side][0] for each in rounds]) for side in range(3))
    direct, served = ([delay for each in rounds for delay in each[side][1]] for side in (0, 1))
    added = milliseconds(served) - milliseconds(direct)
    yield Result(f"{ROUNDS} rounds of {DELTAS} deltas")
    for name, percentile in ("median", 50), ("99th percentile", 99):
        alone, through = milliseconds(direct, percentile), milliseconds(served, percentile)
        yield Result(f"Delta, {name}: CLI alone {alone:.2f} ms, through ILS {through:.2f} ms")
    yield Result(f"First delta, median: CLI alone {cold:.0f} ms, through ILS {opened:.0f} ms")
    yield Result(f"Added per delta: {added:.2f} ms (at most 1)", added <= 1)
    yield Result(f"First delta, opened session against cold CLI: {opened / cold:.2f} (at most 0.5)", opened <= cold / 2)
    yield Result(
        f"First delta, against a warmed CLI's {warm:.0f} ms: {opened - warm:+.1f} ms (at most 5)", opened <= warm + 5
    )
    yield Result(f"Idle memory: {fresh:.1f} MB at start, {used:.1f} MB afterwards (under 40)", max(fresh, used) < 40)
    if own:
        yield Result(f"Idle RssAnon afterwards: {own / 1e6:.1f} MB (under 10)", own < 10e6)
    yield take_back(options)
