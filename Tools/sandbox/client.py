"""A minimal API client for the demo, the benchmark and the tests."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from ssl import SSLContext
from typing import Any

from sandbox.model import Json
from sandbox.patience import PATIENCE_SECONDS


@dataclass
class Client:
    port: int
    token: str
    tls: SSLContext | None = None

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        with self.request(method, path, body) as response:
            return json.load(response)["data"]

    def chat(self, session: str, prompt: str) -> Iterator[Json]:
        """Sends a message and yields its events as they arrive."""
        with self.request("POST", "/chat/stream", {"sessionId": session, "prompt": prompt}) as response:
            yield from events(response)

    def page(self, path: str) -> bytes:
        """What the web app has at this address."""
        with self.request("GET", path, prefix="") as response:
            return response.read()

    @contextmanager
    def request(
        self, method: str, path: str, body: Json | None = None, prefix: str = "/api/v1"
    ) -> Iterator[HTTPResponse]:
        connect = partial(HTTPSConnection, context=self.tls) if self.tls else HTTPConnection
        with closing(connect("127.0.0.1", self.port, timeout=PATIENCE_SECONDS + 10)) as connection:
            headers = {"Authorization": f"Bearer {self.token}"}
            connection.request(method, prefix + path, None if body is None else json.dumps(body).encode(), headers)
            with connection.getresponse() as response:
                if response.status != 200:
                    raise RuntimeError(f"{method} {path}: {response.status} {response.read().decode()}")
                yield response


def events(response: HTTPResponse) -> Iterator[Json]:
    for line in response:
        if line.startswith(b"data: "):
            yield json.loads(line[6:])
