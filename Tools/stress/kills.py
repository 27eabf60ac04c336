"""Kills the server or the CLI at random moments, while messages, settings and devices are being stored."""

import json
import os
import random
import signal
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException

from bench.results import Result
from bench.timing import wait_until
from sandbox.client import Client
from sandbox.home import Sandbox
from sandbox.model import text, tool
from stress import watch, wire

KILLS, SESSIONS = 50, 3
PROMPTS = ["Talk", "Talk", "Work"]
# The errors of a request that finds the server down or is refused. Either way nothing was acknowledged.
FAILURES = (OSError, HTTPException, RuntimeError, ValueError, IndexError)


class Writers:
    """Keeps storing things, and notes what the server has acknowledged."""

    def __init__(self, sandbox: Sandbox, client: Client, chance: random.Random) -> None:
        self.sandbox, self.client, self.chance = sandbox, client, chance
        self.sessions = [watch.new_session(sandbox, client) for _ in range(SESSIONS)]
        self.messages: list[str] = []
        self.settings: list[str] = []
        self.tokens: list[str] = []
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=job, daemon=True)
            for job in [(self._send, 0.3), (self._set, 0.15), (self._pair, 0.3)]
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, write: Callable[[], None], pause: float) -> None:
        while not self._stop.wait(pause):
            with suppress(*FAILURES):
                write()

    def _send(self) -> None:
        prompt = f"{self.chance.choice(PROMPTS)} {uuid.uuid4()}"
        self.client.call("POST", f"/sessions/{self.chance.choice(self.sessions)}/messages", {"prompt": prompt})
        self.messages.append(prompt)

    def _set(self) -> None:
        config = self.client.call("GET", "/config")
        name = f"Skill(s{uuid.uuid4().hex})"
        config["content"]["permissions"]["allow"].append(name)
        self.client.call("PUT", "/config", {"scope": "user", "content": config["content"]})
        self.settings.append(name)

    def _pair(self) -> None:
        request = {"code": self.sandbox.pairing_link().split("#")[1], "deviceName": "phone"}
        self.tokens.append(self.client.call("POST", "/auth/pair", request)["token"])


def kill_one(sandbox: Sandbox, chance: random.Random) -> str:
    if chance.random() < 0.5 and (children := watch.children(sandbox)):
        with suppress(ProcessLookupError):
            os.kill(chance.choice(children), signal.SIGKILL)
            return "CLI"
    sandbox.stop(signal.SIGKILL)
    sandbox.start()
    return "server"


def typed_texts(client: Client, session: str) -> list[str]:
    texts: list[str] = []
    offset, has_more = 0, True
    while has_more:
        page = client.call("GET", f"/sessions/{session}/messages?offset={offset}&limit=100")
        texts += [message["content"] for message in page["items"] if message["role"] == "user"]
        offset, has_more = offset + len(page["items"]), page["hasMore"]
    return texts


def run(sandbox: Sandbox, chance: random.Random) -> Iterator[Result]:
    # A command that never ends by itself, so that one left behind is still there to be found.
    lingering = tool("Bash", command="perl -e 'sleep 600'", timeout=700)
    sandbox.model.script = {"Talk": [[text("word " * 40, delay=0.01)]], "Work": [[lingering]]}
    sandbox.environment["CLAUDE_CODE_DISABLE_BACKGROUND_TASKS"] = "1"
    settings_file = sandbox.make_folder(".claude") / "settings.json"
    settings_file.write_text(json.dumps({"permissions": {"allow": ["Bash(perl:*)"]}}))
    sandbox.start()
    client = sandbox.client()
    writers = Writers(sandbox, client, random.Random(chance.random()))
    killed: Counter[str] = Counter()
    for _ in range(KILLS):
        time.sleep(chance.uniform(0.05, 2))
        killed[kill_one(sandbox, chance)] += 1
    writers.stop()
    yield Result(f"{killed['server']} kills of the server and {killed['CLI']} of a CLI")
    yield from survivors(sandbox, client, writers, json.loads(settings_file.read_text())["permissions"]["allow"])

    sandbox.stop(signal.SIGINT)
    time.sleep(1)
    left = watch.working_in(sandbox.home)
    yield Result(f"Processes left behind: {len(left)} {list(left.values()) or ''}", not left)
    for pid in left:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def survivors(sandbox: Sandbox, client: Client, writers: Writers, rules: list[str]) -> Iterator[Result]:
    sandbox.model.script = {}
    for session in writers.sessions:
        client.call("POST", f"/sessions/{session}/messages", {"prompt": "Go on"})
    wait_until("the queues", lambda: all(watch.status(client, each) == "idle" for each in writers.sessions), 180)
    listed = Counter(line for session in writers.sessions for line in typed_texts(client, session))
    paired = [wire.ask(Client(client.port, token), "GET", "/devices")[0] == 200 for token in writers.tokens]
    for what, checks in [
        ("messages are there, once each", [listed[prompt] == 1 for prompt in writers.messages]),
        ("settings are there", [name in rules for name in writers.settings]),
        ("devices still get in", paired),
    ]:
        yield Result(f"{sum(checks)} of {len(checks)} acknowledged {what}", bool(checks) and all(checks))
