"""A loopback mock of a push service, an ntfy server or a webhook, and of the browsers that subscribe to it."""

import base64
import json
import os
import threading
import time
import uuid
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import http_ece  # type: ignore[import-untyped]
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import Worker

from sandbox.model import Json
from sandbox.patience import PATIENCE_SECONDS


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@dataclass
class Post:
    path: str
    headers: Message
    body: bytes
    time: float


class PushService(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.posts: list[Post] = []
        # By path, the statuses and headers of the next answers. After those it is 201.
        self.answers: dict[str, list[tuple[int, dict[str, str]]]] = {}
        # While this event is clear, posts are recorded and their responses are held.
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: PushService

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        planned = self.server.answers.get(self.path)
        status, headers = planned.pop(0) if planned else (201, {})
        self.server.posts.append(Post(self.path, self.headers, body, time.monotonic()))
        self.server.answering.wait(PATIENCE_SECONDS)
        reason = b'{"reason":"BadJwtToken"}' if status == 403 else b""
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(reason))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reason)


class Subscriber:
    """Holds a subscription's keys, as a browser would."""

    def __init__(self, service: PushService) -> None:
        self.service = service
        self.path = f"/push/{uuid.uuid4().hex}"
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.secret = os.urandom(16)

    @property
    def subscription(self) -> Json:
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": base64url(point), "auth": base64url(self.secret)}
        return {"endpoint": self.service.origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def posts(self) -> list[Post]:
        return [post for post in self.service.posts if post.path == self.path]

    @property
    def alerts(self) -> list[Json]:
        return [
            json.loads(http_ece.decrypt(post.body, private_key=self.key, auth_secret=self.secret, version="aes128gcm"))
            for post in self.posts
        ]

    def script(self, storage: str = "localStorage") -> str:
        """Makes a browser take this subscription for its own, since it cannot reach its real push service."""
        return f"""
        const subscription = {{
          toJSON: () => ({json.dumps(self.subscription)}), unsubscribe: async () => delete {storage}.push,
        }};
        PushManager.prototype.getSubscription = async () => {storage}.push ? subscription : null;
        PushManager.prototype.subscribe = async (given) => ({storage}.push = given.applicationServerKey, subscription);
        """

    def will_answer(self, status: int, headers: dict[str, str] | None = None) -> None:
        self.service.answers.setdefault(self.path, []).append((status, headers or {}))


def deliver(alert: Json, worker: Worker) -> None:
    """Hands a decrypted alert to a service worker, and waits until it has dealt with it."""
    event = "Object.assign(new PushEvent('push', {data}), {waitUntil})"
    worker.evaluate(f"data => new Promise((waitUntil) => dispatchEvent({event}))", json.dumps(alert))
