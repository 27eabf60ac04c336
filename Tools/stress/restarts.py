"""Ends the server at random moments of turns, which must go on as if nothing had happened."""

import base64
import json
import random
import signal
import struct
import threading
import time
import uuid
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

from bench.results import Result
from bench.timing import wait_until
from sandbox.client import Client, events
from sandbox.home import Sandbox
from sandbox.model import Json, text, tool, typed_texts
from stress import watch
from stress.kills import FAILURES

RESTARTS, SESSIONS = 100, 3
# No stretch of it occurs twice, so a lost or doubled delta cannot go unseen.
REPLY = "".join(f"w{number} " for number in range(200))


def deliver(client: Client, session: str, message: Json) -> None:
    """As the apps do: the same id is sent until it is acknowledged."""
    message = {"messageId": str(uuid.uuid4()), **message}

    def is_acknowledged() -> bool:
        with suppress(*FAILURES):
            return bool(client.call("POST", f"/sessions/{session}/messages", message))
        return False

    wait_until("an acknowledgement", is_acknowledged)


def messages(client: Client, session: str) -> list[Json]:
    found: list[Json] = []
    while True:
        page = client.call("GET", f"/sessions/{session}/messages?offset={len(found)}&limit=100")
        found += page["items"]
        if not page["hasMore"]:
            return found


class User:
    """Keeps one session working, allows its tools, and checks every delta that it is sent."""

    def __init__(self, sandbox: Sandbox, client: Client) -> None:
        self.client, self.session = client, watch.new_session(sandbox, client)
        self.prompts: list[str] = []
        self.seen: Counter[str] = Counter()
        self.failures: list[Json] = []
        self.is_done = False
        self.threads = [threading.Thread(target=job, daemon=True) for job in (self.work, self.follow)]
        for thread in self.threads:
            thread.start()

    def work(self) -> None:
        while not self.is_done:
            with suppress(*FAILURES):
                if watch.status(self.client, self.session) not in ("running", "waiting"):
                    for kind in "Work", "Talk":
                        self.prompts.append(f"{kind} {uuid.uuid4()}")
                        deliver(self.client, self.session, {"prompt": self.prompts[-1]})
            time.sleep(0.1)

    def follow(self) -> None:
        while True:
            with suppress(*FAILURES), self.client.request("POST", f"/sessions/{self.session}/events") as response:
                self.read(events(response))
            time.sleep(0.02)

    def read(self, stream: Iterator[Json]) -> None:
        partial = ""
        for event in stream:
            if event.get("delta", {}).get("type") == "textDelta":
                partial += event["delta"]["text"]
                self.seen["right" if REPLY.startswith(partial) else "wrong"] += 1
            elif event["type"] in ("assistant", "reset"):
                self.seen["wrong"] += event["type"] == "assistant" and partial not in ("", REPLY)
                partial = ""
            elif event["type"] == "permission":
                with suppress(*FAILURES):
                    self.client.call("POST", f"/chat/permission/{event['requestId']}", {"decision": "allow"})
            elif event["type"] == "state":
                self.failures += [event] if event["status"] in ("interrupted", "error") else []


def run(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    reply, command = text(REPLY, delay=0.01), tool("Bash", command="perl -e 'print 1' >> count")
    sandbox.model.script = {"Talk": [[reply]], "Work": [[reply, command], [reply]]}
    sandbox.start()
    client = sandbox.client()
    users = [User(sandbox, client) for _ in range(SESSIONS)]
    for _ in range(RESTARTS):
        time.sleep(chance.uniform(0, 1))
        sandbox.stop(chance.choice([signal.SIGKILL, signal.SIGTERM]))
        time.sleep(chance.choice([0, 0, 0.3]))
        sandbox.start()
    for user in users:
        user.is_done = True
        user.threads[0].join()
    wait_until("the last turns", lambda: all(watch.status(client, user.session) == "idle" for user in users))

    seen, prompts = (
        sum((user.seen for user in users), Counter[str]()),
        [each for user in users for each in user.prompts],
    )
    yield Result(f"{RESTARTS} kills and SIGTERMs during {len(prompts)} messages")
    yield Result(f"{seen['wrong']} deltas lost or doubled, of {seen['right']}", not seen["wrong"] and seen["right"] > 0)
    failures = [failure for user in users for failure in user.failures]
    yield Result(f"{len(failures)} turns interrupted {failures or ''}", not failures)
    stored = [message for user in users for message in messages(client, user.session)]
    typed = [message["content"] for message in stored if message["role"] == "user" and message["content"]]
    yield Result("Every message is there, once and in order", typed == prompts)
    replies = [message["content"] for message in stored if message["role"] == "assistant"]
    calls = Counter(json.dumps(request["messages"]) for request in sandbox.model.requests)
    is_whole = set(replies) == {REPLY} and len(replies) == len(sandbox.model.requests)
    yield Result(f"{len(replies)} whole replies for {len(sandbox.model.requests)} model calls", is_whole)
    yield Result(f"{calls.total() - len(calls)} model calls repeated", calls.total() == len(calls))
    runs = len((sandbox.project / "count").read_text())
    yield Result(f"{runs} commands ran, of {len(prompts) // 2}", runs == len(prompts) // 2)
    yield charged_once(sandbox, client, [user.session for user in users])
    yield nothing_left(sandbox)


def charged_once(sandbox: Sandbox, client: Client, sessions: list[str]) -> Result:
    calls, other = len(sandbox.model.requests), watch.new_session(sandbox, client)
    [unit] = [event["costUSD"] for event in client.chat(other, "Hi") if event["type"] == "result"]
    charged = sum(client.call("GET", f"/sessions/{session}")["totalCostUSD"] for session in sessions) / unit
    # Each session also pays for its title.
    return Result(f"Charged for {charged:.1f} calls, of {calls}", calls - 0.01 < charged < calls + len(sessions) + 0.01)


def nothing_left(sandbox: Sandbox) -> Result:
    sandbox.run("stop", "--all")
    sandbox.stop()
    time.sleep(1)
    left = watch.working_in(sandbox.home)
    return Result(f"Processes left behind: {len(left)} {list(left.values()) or ''}", not left)


def picture(chance: random.Random) -> str:
    """A PNG of 2 MB, in Base64."""
    rows = b"".join(b"\0" + chance.randbytes(3 * 820) for _ in range(820))
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 820, 820, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows, 0), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(framed)).decode()


def large_messages(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    """Kills the server around the moment at which it writes a message of 20 MB to the CLI."""
    attachments = [{"data": picture(chance)} for _ in range(10)]
    sandbox.start()
    client, arrivals, mid_copy = sandbox.client(), [], 0
    for delay in 0, 0.002, 0.01, 0.03, 0.06, 0.1:
        session, prompt = watch.new_session(sandbox, client), f"Look {delay}"
        line = sandbox.home / f".ils/processes/{session}/long-line"
        deliver(client, session, {"prompt": prompt, "attachments": attachments})
        deadline = time.monotonic() + 10
        while delay and not line.exists() and time.monotonic() < deadline:
            time.sleep(0.001)
        time.sleep(delay)
        sandbox.stop(signal.SIGKILL)
        mid_copy += line.exists()
        sandbox.start()
        watch.wait_for_end(client, session)
        asked = [each for each in sandbox.model.requests if prompt == typed_texts(each["messages"][0])[0].strip()]
        arrivals.append(watch.status(client, session) == "idle" and len(asked) == 1)
    report = f"{sum(arrivals)} of {len(arrivals)} messages of 20 MB ran once; {mid_copy} kills came during the write"
    yield Result(report, all(arrivals) and mid_copy > 0)


def long_turn(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    """The CLI prints each reply twice: as deltas, and whole."""
    steps = 100
    sandbox.model.delta_length = 5000
    sandbox.model.script = {"Flood": [[text("word " * 100_000), tool("Bash", command="true")]] * steps}
    sandbox.environment["DISABLE_COMPACT"] = "1"
    sandbox.start()
    client, most, size = sandbox.client(), 0, 0
    session = watch.new_session(sandbox, client)
    deliver(client, session, {"prompt": "Flood"})
    while watch.status(client, session) == "running":
        sandbox.model.requests.clear()
        output = (sandbox.home / f".ils/processes/{session}/output").stat()
        most, size = max(most, output.st_blocks * 512), output.st_size
        time.sleep(0.02)
    yield Result(f"A turn of {size / 1e6:.0f} MB took at most {most / 1e6:.1f} MB of disk", size > 1e8 and most < 1e7)


def loops(sandbox: Sandbox, _: random.Random) -> Iterator[Result]:
    """Claude's shortest interval is a minute."""
    sandbox.model.script = {
        f"Every minute {name}": [[tool("CronCreate", cron="* * * * *", prompt=f"Tick {name}", recurring=True)]]
        for name in ("kept", "cancelled")
    }
    sandbox.model.script["Tick cancelled"] = [[text("Too late. " * 50, delay=0.05), tool("Bash", command="ls")]]
    sandbox.configure(idleSeconds=1)
    sandbox.start()
    client = sandbox.client()
    kept, cancelled = (watch.new_session(sandbox, client) for _ in range(2))
    list(client.chat(kept, "Every minute kept"))
    # The second job keeps the process alive, and the model mock ignores the request to delete the first.
    sandbox.model.script["Yearly"] = [[tool("CronCreate", cron="0 0 29 2 *", prompt="Leap", recurring=True)]]
    for request in "Every minute cancelled", "Yearly":
        list(client.chat(cancelled, request))
    [job] = [each for each in client.call("GET", "/schedules")["items"] if each["prompt"] == "Tick cancelled"]
    client.call("DELETE", f"/schedules/{job['id']}")
    sandbox.stop(signal.SIGKILL)
    sandbox.start()
    with client.request("POST", f"/sessions/{kept}/events") as response:
        shown = next(event for event in events(response) if event["type"] == "user")
    wait_until("the reply", lambda: messages(client, kept)[-1]["role"] == "assistant")
    time.sleep(1)
    prompt = messages(client, kept)[-2]
    is_shown = (prompt["id"], prompt["content"]) == (shown["messageId"], "Tick kept")
    yield Result("A job fired after the idle limit and a restart, with its prompt above the reply", is_shown)
    wait_until(
        "the other job", lambda: any(each["content"] == "Tick cancelled" for each in messages(client, cancelled)), 120
    )
    watch.wait_for_end(client, cancelled)
    # ILS may then ask Claude once more to delete it.
    run = dropwhile(lambda each: each["content"] != "Tick cancelled", messages(client, cancelled))
    yield Result(
        "A cancelled job that fired all the same was stopped", any(each.get("kind") == "stopped" for each in run)
    )
