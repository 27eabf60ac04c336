"""The web app behind a proxy that holds back GET bodies, and on a line that goes dead without closing."""

import contextlib
import select
import socket
import socketserver
import threading

import pytest
from playwright.sync_api import expect

from sandbox import browser


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream_port = upstream_port
        self.relays = []
        self.is_closed = False

    def stall_open_connections(self):
        for relay in self.relays:
            relay.is_stalled = True


class Relay(socketserver.BaseRequestHandler):
    """One request on each connection. The response to a GET is passed on only once it is complete."""

    is_stalled = False

    def handle(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.server.upstream_port)) as far:
            first = self.request.recv(1 << 20)
            self.server.relays.append(self)
            far.sendall(first.replace(b"Connection: keep-alive", b"Connection: close"))
            if first.startswith(b"GET"):
                self.request.sendall(b"".join(iter(lambda: far.recv(1 << 16), b"")))
            else:
                self.pass_through(far)

    def pass_through(self, far):
        while not self.server.is_closed:
            for source in select.select([] if self.is_stalled else [self.request, far], [], [], 0.05)[0]:
                if self.is_stalled:
                    break
                if not (data := source.recv(1 << 16)):
                    return
                (far if source is self.request else self.request).sendall(data)


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        yield proxy
        proxy.is_closed = True
        proxy.shutdown()


def open_held_reply(phone, server, session, proxy):
    browser.sign_in(phone, server.client("Phone").token)
    phone.goto(f"http://127.0.0.1:{proxy.server_address[1]}/sessions/{session}")
    browser.send(phone, "Hold on")
    expect(phone.locator(".reply")).to_have_text("First half.")


def finish_turn_unseen(phone, server, client, session, proxy):
    proxy.stall_open_connections()
    server.model.released.set()
    list(client.chat(session, "Meanwhile"))
    expect(phone.locator(".reply")).to_have_text("First half.")


def test_text_arrives_live_through_a_proxy_that_buffers_get(phone, server, session, proxy):
    open_held_reply(phone, server, session, proxy)
    server.model.released.set()
    expect(phone.locator(".reply")).to_have_text("First half. Second half.")


def test_an_unlocked_phone_catches_up(phone, server, client, session, proxy):
    open_held_reply(phone, server, session, proxy)
    finish_turn_unseen(phone, server, client, session, proxy)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".reply")).to_have_text(["First half. Second half.", "Hello from the mock."])


def test_a_visible_page_gives_up_a_silent_line_by_itself(phone, server, client, session, proxy):
    phone.clock.install()
    open_held_reply(phone, server, session, proxy)
    finish_turn_unseen(phone, server, client, session, proxy)
    phone.clock.fast_forward(40_000)
    expect(phone.locator(".reply")).to_have_text(["First half. Second half.", "Hello from the mock."])
