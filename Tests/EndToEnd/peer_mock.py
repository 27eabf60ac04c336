"""A server that can be linked, and then answers as it is told to."""

import json
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NO_SESSIONS = {"items": [], "total": 0, "hasMore": False}


class Peer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.id, self.link = str(uuid.uuid4()), f"http://127.0.0.1:{self.server_port}/pair#CODE"
        self.paths, self.is_closed = [], threading.Event()
        lists = dict.fromkeys(["recent", "pinned", "unread", "active"], NO_SESSIONS)
        self.snapshot = {
            "name": "<b>odd</b>",
            "allowsBypass": False,
            "waiting": [],
            "inNeed": [],
            "folders": [],
        } | lists
        # By path: data for the envelope, or a function that gives a status and the pieces of a body.
        self.replies = {
            "/link": {"machineId": self.id, "versions": [1]},
            "/auth/pair": {"token": "ils_token", "deviceId": self.id},
            "/link/events": lambda: (200, self.events(self.snapshot)),
        }
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def events(self, *events):
        yield b": alive\n\n" + b"".join(f"data: {json.dumps(event)}\n\n".encode() for event in events)
        while not self.is_closed.wait(1):
            yield b": alive\n\n"

    def __exit__(self, *_):
        self.is_closed.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.removeprefix("/api/v1").partition("?")[0]
        self.server.paths.append(path)
        reply = self.server.replies.get(path, lambda: (404, [b'{"code":"NOT_FOUND","reason":"No."}']))
        status, pieces = reply() if callable(reply) else (200, [json.dumps({"success": True, "data": reply}).encode()])
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        with suppress(OSError):
            for piece in pieces:
                self.wfile.write(piece)

    do_POST = do_DELETE = do_GET
