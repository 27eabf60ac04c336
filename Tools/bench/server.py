"""The server under measurement."""

import time
from typing import Any

from bench.memory import peak_memory
from bench.results import WrongAnswer, expect
from bench.timing import wait_until
from sandbox.home import Sandbox

INDEX_PATIENCE_SECONDS = 600


class Server:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        # The token comes first, so that making it is no part of a start's time.
        self.client = sandbox.client()
        self._launched = 0.0
        self._peak_memory = 0.0

    def start(self) -> None:
        """Starts the server, or starts it again. It has had no request when this returns."""
        self.peak_memory()
        self.sandbox.stop()
        self._launched = time.perf_counter()
        self.sandbox.start()
        self.client.port = self.sandbox.port

    def since_launch(self) -> float:
        return time.perf_counter() - self._launched

    def get(self, path: str) -> Any:
        try:
            return self.client.call("GET", path)
        except RuntimeError as refusal:
            raise WrongAnswer(str(refusal)) from refusal

    def wait_for_index(self) -> float:
        """Returns the time from the launch until the index was complete."""
        wait_until("the index", lambda: self.get("/server/status")["index"]["complete"], INDEX_PATIENCE_SECONDS)
        seconds = self.since_launch()
        index = self.get("/server/status")["index"]
        expect("Files done in a complete index", index["filesDone"], index["filesTotal"])
        return seconds

    def wait_for_output(self) -> float:
        """Returns the time from the launch until tool output was searchable too."""
        is_done = lambda: "isOutputPending" not in self.get("/server/status")["index"]  # noqa: E731
        wait_until("the index of tool output", is_done, INDEX_PATIENCE_SECONDS)
        return self.since_launch()

    def peak_memory(self) -> float:
        """In bytes, over all starts so far."""
        if self.sandbox.server:
            self._peak_memory = max(self._peak_memory, peak_memory(self.sandbox.server.pid))
        return self._peak_memory

    def index_size(self) -> int:
        index = self.sandbox.home / ".ils/index.db"
        log = index.with_name("index.db-wal")
        return index.stat().st_size + (log.stat().st_size if log.exists() else 0)
