"""The machine that `scripts/isolate-network` makes, as another device sees it."""

import socket
import ssl
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPSConnection

ADDRESS = "192.168.77.5"


def trusting(sandbox):
    context = ssl.create_default_context(cafile=sandbox.home / ".ils/certificates/root.pem")
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def fetch(host, port, path, tls=None, method="GET", body=None, **headers):
    connection = HTTPSConnection(host, port, context=tls, timeout=20) if tls else HTTPConnection(host, port, timeout=20)
    with closing(connection):
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response


def answers(host, port):
    with suppress(ConnectionRefusedError), socket.create_connection((host, port)):
        return True
    return False


@contextmanager
def recording():
    """All packets to and from the machine's network address. Those from the machine itself pass through loopback."""
    packets, is_done = [], threading.Event()
    with socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(0x0800)) as tap:
        tap.bind(("lo", 0x0800))
        tap.settimeout(0.05)

        def record():
            while not is_done.is_set():
                with suppress(TimeoutError):
                    if socket.inet_aton(ADDRESS) in (packet := tap.recv(1 << 17))[12:20]:
                        packets.append(packet)

        recorder = threading.Thread(target=record)
        recorder.start()
        try:
            yield packets
        finally:
            is_done.set()
            recorder.join()
