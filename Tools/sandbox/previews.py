"""A preview, as a client without a browser uses it."""

from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

from sandbox.model import Json


class Visitor:
    """Enters by the preview's ticket, and keeps its cookie."""

    def __init__(self, preview: Json, port: int | None = None) -> None:
        ticket = urlsplit(preview["url"])
        self.preview, self.port, self.cookie = preview, port or ticket.port, ""
        self.ticket = f"{ticket.path}?{ticket.query}"
        self.connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        self.entry = self.request(self.ticket)
        self.entry.read()
        self.cookie = self.entry.headers["Set-Cookie"].split(";")[0]

    def request(self, target: str, body: bytes | None = None, **headers: str) -> HTTPResponse:
        """Read each response before the next request."""
        fields = {"Cookie": self.cookie} | {name.replace("_", "-"): value for name, value in headers.items()}
        self.connection.request("GET" if body is None else "POST", target, body, fields)
        return self.connection.getresponse()

    def close(self) -> None:
        self.connection.close()
