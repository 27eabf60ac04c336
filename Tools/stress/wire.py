"""Talks to the server on bare sockets, which cost less than a client and can misbehave."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from sandbox.client import Client


def head(client: Client, method: str, path: str, **headers: object) -> bytes:
    """HTTP/1.0, so that a stream comes without chunks."""
    fields = {"Authorization": f"Bearer {client.token}", **{k.replace("_", "-"): v for k, v in headers.items()}}
    lines = [f"{method} /api/v1{path} HTTP/1.0", *(f"{name}: {value}" for name, value in fields.items())]
    return ("\r\n".join(lines) + "\r\n\r\n").encode()


def connect(client: Client, sent: bytes = b"", receive_buffer: int | None = None) -> socket.socket:
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", client.port))
    connection.sendall(sent)
    return connection


def attach(client: Client, session: str, receive_buffer: int | None = None, **headers: object) -> socket.socket:
    return connect(client, head(client, "GET", f"/sessions/{session}/events", **headers), receive_buffer)


def whole_events(received: bytes) -> list[dict[str, Any]]:
    """Parses the events, ignoring a truncated last frame."""
    lines = received[: received.rfind(b"\n\n") + 1].split(b"\n")
    return [json.loads(line[6:]) for line in lines if line.startswith(b"data: ")]


def read_until(connection: socket.socket, mark: bytes) -> bytes:
    """Reads until `mark` arrives or the server closes the connection."""
    received = bytearray()
    while mark not in received[-(1 << 16) - len(mark) :] and (piece := connection.recv(1 << 16)):
        received += piece
    return bytes(received)


def ask(client: Client, method: str, path: str, body: bytes | None = None) -> tuple[int, Any]:
    """The status and the reply, whether it is a refusal or not."""
    with closing(HTTPConnection("127.0.0.1", client.port, timeout=60)) as connection:
        connection.request(method, f"/api/v1{path}", body, {"Authorization": f"Bearer {client.token}"})
        with connection.getresponse() as response:
            return response.status, json.load(response)


def streamed_text(events: list[dict[str, Any]]) -> str:
    return "".join(event["delta"].get("text", "") for event in events if event["type"] == "streamEvent")
