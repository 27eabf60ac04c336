"""A small dev server, which says what it was sent and can answer as real ones do."""

import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit


class DevServer(ThreadingHTTPServer):
    """`/echo` takes response headers from its query. `/events` ends once `go_on` is set. `/bytes?count=` is large."""

    daemon_threads = True

    def __init__(self, port: int = 0, host: str = "127.0.0.1") -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)
        self.page = "<!doctype html><title>App</title><h1>The app</h1>"
        self.go_on = threading.Event()
        self.cookies: list[str] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self.go_on.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A preview that ends hangs up in the middle of a response."""


class Handler(BaseHTTPRequestHandler):
    server: DevServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_POST(self) -> None:
        self.do_GET()

    def do_HEAD(self) -> None:
        self.begin([("Content-Length", str(len(self.server.page.encode())))])

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        fields = parse_qsl(address.query)
        self.server.cookies += self.headers.get_all("Cookie", [])
        if address.path == "/echo":
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            echo = {"target": self.path, "headers": headers, "sha256": hashlib.sha256(body).hexdigest()}
            self.answer(json.dumps(echo).encode(), [(name, value) for name, value in fields if name[0].isupper()])
        elif address.path == "/events":
            self.begin([("Content-Type", "text/event-stream"), ("Transfer-Encoding", "chunked")])
            self.wfile.write(b"9\r\ndata: 1\n\n\r\n")
            self.server.go_on.wait(30)
            self.wfile.write(b"9\r\ndata: 2\n\n\r\n0\r\n\r\n")
        elif address.path == "/bytes":
            count, block = int(dict(fields)["count"]), bytes(1 << 20)
            self.begin([("Content-Length", str(count))])
            for sent in range(0, count, len(block)):
                self.wfile.write(block[: count - sent])
        else:
            self.answer(self.server.page.encode(), [("Content-Type", "text/html"), ("X-Frame-Options", "DENY")])

    def answer(self, body: bytes, headers: list[tuple[str, str]]) -> None:
        self.begin([*headers, ("Content-Length", str(len(body)))])
        self.wfile.write(body)

    def begin(self, headers: list[tuple[str, str]]) -> None:
        self.send_response(200)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
