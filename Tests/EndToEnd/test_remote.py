"""The tunnel, proxies and the checklist. `cloudflared` and the program that blocks sleep are mocks."""

import base64
import io
import json
import signal
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from outcomes import is_running, refusal
from sandbox import browser
from sandbox.home import ROOT
from sandbox.waiting import eventually

TOKEN, MISTYPED = (
    base64.b64encode(json.dumps({"a": "account", "t": tunnel, "s": "c2VjcmV0"}).encode()).decode()
    for tunnel in ("00000000-0000-4000-8000-000000000000", "no id")
)
INHIBITOR = """#!/bin/sh
[ -e "$HOME/refuse" ] && echo "Failed to inhibit: Access denied" >&2 && exit 1
echo $$ > "$HOME/inhibitor"
for last; do :; done
exec "$last"
"""


@pytest.fixture
def sandbox(sandbox):
    sandbox.environment["ILS_CLOUDFLARED"] = str(ROOT / "Tools/sandbox/cloudflared.py")
    programs = sandbox.make_folder("bin")
    sandbox.environment["PATH"] = f"{programs}:{sandbox.environment['PATH']}"
    for name in "systemd-inhibit", "caffeinate":
        (programs / name).write_text(INHIBITOR)
        (programs / name).chmod(0o700)
    return sandbox


@contextmanager
def serving(handler, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def webhook():
    """Its address, and the bodies that were posted to it."""
    posted = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append(self.rfile.read(int(self.headers["Content-Length"])).decode().replace("\\/", "/"))
            self.send_response(200)
            self.end_headers()

    with serving(Receiver) as port:
        yield {"address": f"http://127.0.0.1:{port}/topic", "format": "json"}, posted


def starts(sandbox):
    return [json.loads(line) for line in (sandbox.home / ".cloudflared-mock/starts").read_text().splitlines()]


def order(sandbox, word):
    (sandbox.make_folder(".cloudflared-mock") / "order").write_text(word)


def tunnel_with(client, **fields):
    return eventually(lambda: fields.items() <= (status := client.call("GET", "/tunnel/status")).items() and status)


def scan(page):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.get_by_role("img", name="QR code").screenshot()))).text


def post(port, path, body, headers, host="127.0.0.1"):
    with closing(HTTPConnection(host, port, timeout=20)) as connection:
        connection.request("POST", f"/api/v1{path}", json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.load(response).get("data")


def prove(port, address, headers, host="127.0.0.1"):
    question = {name: address[name] for name in ("url", "kind", "challenge")}
    return post(port, "/server/proof", question, headers, host) == (200, {"answer": address["answer"]})


def test_a_quick_tunnel_is_restarted_announced_and_stopped(sandbox, webhook):
    sandbox.start("--tunnel")
    client = sandbox.client()
    assert "https://mock-1.trycloudflare.com/pair#" in sandbox.printed and "new address" in sandbox.printed
    assert starts(sandbox)[0]["arguments"][-2:] == ["--url", sandbox.url]
    assert "--protocol auto" in " ".join(starts(sandbox)[0]["arguments"])
    client.call("PUT", "/alerts/webhook", webhook[0])

    assert refusal(client, "POST", "/tunnel/start", {"token": TOKEN[:40]}).startswith("422")
    assert len(starts(sandbox)) == 1 and is_running(starts(sandbox)[0]["pid"])

    order(sandbox, "drop")
    assert "no recent network activity" in tunnel_with(client, running=False, isOn=True)["problem"]
    assert client.call("GET", "/server/addresses")["items"] == []
    order(sandbox, "connect")
    tunnel_with(client, url="https://mock-1.trycloudflare.com")
    for number, ending in (2, "die"), (3, "disown"):
        order(sandbox, ending)
        url = tunnel_with(client, url=f"https://mock-{number}.trycloudflare.com")["url"]
        eventually(lambda url=url: any(url in body for body in webhook[1]))
    assert starts(sandbox)[2]["at"] - starts(sandbox)[1]["at"] >= 2
    assert sandbox.pairing_link().startswith(url) and "trycloudflare" not in sandbox.log

    sandbox.stop()
    assert not any(is_running(start["pid"]) for start in starts(sandbox))
    sandbox.start()
    assert not client.call("GET", "/tunnel/status")["isOn"]


def test_a_named_tunnel_keeps_its_token_secret_and_outlasts_a_crash(server, client):
    status = client.call("POST", "/tunnel/start", {"token": f"sudo cloudflared service install {TOKEN}\r\n"})
    assert (status["running"], status["url"]) == (True, "https://ils.example.com")
    assert (server.home / ".ils/tunnel-token").stat().st_mode & 0o777 == 0o600

    server.stop(signal.SIGKILL)
    orphan = starts(server)[0]["pid"]
    assert is_running(orphan)
    server.start()
    assert not is_running(orphan) and tunnel_with(client, url="https://ils.example.com")

    assert "not valid" in refusal(client, "POST", "/tunnel/start", {"token": MISTYPED})
    tunnel_with(client, url="https://ils.example.com")
    client.call("POST", "/tunnel/stop")
    refused = client.call("POST", "/tunnel/start", {"token": MISTYPED})
    assert not refused["isOn"] and "not valid" in refused["problem"]
    order(server, "unrouted")
    unrouted = client.call("POST", "/tunnel/start")
    assert unrouted["running"] and server.url in unrouted["problem"] and "url" not in unrouted
    replies = [client.call("GET", path) for path in ("/server/remote", "/server/readiness")]
    assert TOKEN not in json.dumps([status, replies, starts(server), server.log, server.printed])

    assert client.call("DELETE", "/tunnel/token").items() >= {"hasToken": False, "isOn": False}.items()
    assert not is_running(starts(server)[-1]["pid"])


def test_a_tunnel_that_cannot_start_says_why(sandbox):
    program = sandbox.home / "cf"
    del sandbox.environment["ILS_CLOUDFLARED"]
    sandbox.configure(cloudflared="~/cf", tunnel=True)
    sandbox.start()
    client = sandbox.client()
    assert f"no program at {program}" in sandbox.printed
    assert refusal(client, "POST", "/tunnel/start").startswith("503")
    program.symlink_to(ROOT / "Tools/sandbox/cloudflared.py")
    order(sandbox, "offline")
    failed = client.call("POST", "/tunnel/start")
    assert "no such host" in failed["problem"] and "url" not in failed
    assert "problem" not in tunnel_with(client, running=True)

    # A named tunnel that is given up while it cannot start does not come back as a quick one.
    client.call("POST", "/tunnel/start", {"token": TOKEN})
    sandbox.stop()
    program.unlink()
    sandbox.configure(cloudflared="~/cf")
    sandbox.start()
    assert "no program" in client.call("GET", "/tunnel/status")["problem"]
    client.call("DELETE", "/tunnel/token")
    sandbox.stop()
    sandbox.start()
    assert "problem" not in client.call("GET", "/tunnel/status")


def test_only_this_server_at_that_address_knows_the_answer(server, client):
    client.call("PUT", "/server/remote", {"publicURL": " HTTP://Desk.example:80/ "})
    client.call("POST", "/tunnel/start")
    public, tunnel = client.call("GET", "/server/addresses")["items"]
    through_tunnel = {"Host": "mock-1.trycloudflare.com", "Cf-Ray": "1", "X-Forwarded-For": "192.0.2.7"}
    assert public["url"] == "http://desk.example" and prove(server.port, public, {"Host": "desk.example"})
    assert prove(server.port, tunnel, through_tunnel)
    # A stranger who has taken over an address passes the question on.
    assert not prove(server.port, public, {**through_tunnel, "X-Forwarded-Host": "desk.example"})
    named = client.call("GET", "/server/addresses?also=http://desk.local:9090")["items"][-1]
    assert prove(server.port, named, {"Host": "desk.local:9090"})
    assert not prove(server.port, named, {"Host": "desk.local:9090", "X-Forwarded-Proto": "https"})
    assert not prove(server.port, {**public, "kind": "requested"}, {"Host": "desk.example"})
    assert not prove(server.port, {**public, "challenge": "guessed"}, {"Host": "desk.example"})

    server.stop()
    server.start()
    assert prove(server.port, public, {"Host": "desk.example"}) and not prove(server.port, tunnel, through_tunnel)
    assert refusal(client, "PUT", "/server/remote", {"publicURL": "https://a.example/ils"}).startswith("422")
    assert refusal(client, "POST", "/server/invitation", {"url": "https://other.example"}).startswith("422")


@pytest.fixture
def edge(server):
    """Ends TLS and adds headers as Cloudflare does, and like its quick tunnels holds a GET's body until it ends."""
    key, certificate = server.home / "key.pem", server.home / "certificate.pem"
    command = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=ils.example.com"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    class Edge(BaseHTTPRequestHandler):
        def do_POST(self):
            chain = ", ".join(filter(None, [self.headers["X-Forwarded-For"], self.headers.get("Visitor", "192.0.2.1")]))
            headers = {name.lower(): value for name, value in self.headers.items()}
            headers |= {"x-forwarded-for": chain, "x-forwarded-proto": "https", "cf-ray": "1"}
            with closing(HTTPConnection("127.0.0.1", server.port)) as far:
                far.request(self.command, self.path, self.rfile.read(int(headers.get("content-length", 0))), headers)
                response = far.getresponse()
                body = [response.read()] if self.command == "GET" else iter(response.read1, b"")
                self.send_response_only(response.status)
                for name, value in response.getheaders():
                    if name.lower() not in ("transfer-encoding", "connection"):
                        self.send_header(name, value)
                self.end_headers()
                for piece in body:
                    self.wfile.write(piece)

        def do_GET(self):
            self.do_POST()

    with serving(Edge, tls) as port:
        yield f"https://ils.example.com:{port}"


def test_pairing_and_chat_work_behind_a_proxy_that_ends_tls(server, client, session, edge, playwright):
    client.call("PUT", "/server/remote", {"publicURL": edge})
    with browser.launch(
        playwright, "--host-resolver-rules=MAP ils.example.com 127.0.0.1", program="chromium-headless-shell"
    ) as chromium:
        context = chromium.new_context(ignore_https_errors=True, base_url=edge)
        page = context.new_page()
        direct = edge.replace("ils.example.com", "127.0.0.1")

        def guess(**headers):
            body = {"code": "0", "deviceName": "x"}
            return context.request.post(f"{direct}/api/v1/auth/pair", data=body, headers=headers)

        page.goto(server.pairing_link())
        forged = [guess(**{"Visitor": "192.0.2.66", "X-Forwarded-For": f"192.0.2.{n}"}).status for n in range(6)]
        assert forged == [401] * 5 + [429]
        page.get_by_role("button", name="Pair").click()
        page.get_by_role("link", name="Not now").click()
        page.get_by_role("heading", name="Home").wait_for()
        (cookie,) = (cookie for cookie in context.cookies() if cookie["httpOnly"])
        assert page.url == f"{edge}/" and cookie["secure"]

        page.evaluate("localStorage.clear()")
        page.goto(f"/sessions/{session}")
        browser.send(page, "Hold on")
        expect(page.locator(".reply")).to_have_text("First half.", timeout=15_000)
        server.model.released.set()
        expect(page.locator(".reply")).to_have_text("First half. Second half.")


def test_the_machine_is_kept_awake_only_while_needed_and_never_past_ils(server, client, session):
    def awake():
        return client.call("GET", "/server/readiness")["keepAwake"]

    def inhibitor():
        return int((server.home / "inhibitor").read_text())

    (server.home / "refuse").touch()
    assert "Access denied" in client.call("PUT", "/server/keep-awake", {"isOn": True})["problem"]
    (server.home / "refuse").unlink()
    assert client.call("PUT", "/server/keep-awake", {"isOn": True}) == {"isOn": True, "isHolding": True}
    eventually(lambda: not awake()["isHolding"] and not is_running(inhibitor()))

    client.call("POST", f"/sessions/{session}/messages", {"prompt": "Write a note"})
    eventually(lambda: client.call("GET", "/chat/permissions")["items"] and awake()["isHolding"])
    assert is_running(inhibitor())
    server.stop(signal.SIGKILL)
    eventually(lambda: not is_running(inhibitor()))
    server.start()
    assert awake()["isOn"]


def test_the_checklist_leads_from_nothing_to_a_test_alert(phone, server, client, webhook):
    def tap(name, role="button"):
        phone.get_by_role(role, name=name).tap()

    browser.pair(phone, server)
    phone.goto(f"{server.url}/ready")
    expect(phone.get_by_role("heading", name="4 things to do")).to_be_visible()
    tap("Send a test alert")
    expect(phone.get_by_text("Nothing was sent")).to_be_visible()

    tap("Set up remote access", "link")
    tap("Start a quick tunnel")
    assert scan(phone) == "https://mock-1.trycloudflare.com"
    tap("Pair a device here")
    phone.get_by_role("link", name="Pair this browser there").wait_for()
    address, code = scan(phone).split("/pair#")
    assert address == "https://mock-1.trycloudflare.com"
    assert post(server.port, "/auth/pair", {"code": code, "deviceName": "Scanner"}, {})[0] == 200

    phone.clock.install()
    phone.goto(f"{server.url}/ready")
    expect(phone.get_by_text("Pair your phone there")).to_be_visible()
    tap("Install the hook")
    tap("Keep it awake")
    expect(phone.get_by_role("heading", name="1 thing to do")).to_be_visible()
    client.call("PUT", "/alerts/webhook", webhook[0])
    phone.clock.fast_forward(2000)
    expect(phone.get_by_text("No test alert has arrived yet")).to_be_visible()
    tap("Send a test alert")
    expect(phone.get_by_text("Sent to Webhook")).to_be_visible()
    assert len(webhook[1]) == 1
    tap("It arrived")
    expect(phone.get_by_role("heading", name="All set")).to_be_visible()
