"""What a browser holds, what it sends to other servers on the same host, and which names it may use for ILS."""

import json
import re
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from sandbox import browser
from test_wire import bearer, fetch, open_socket, receive_until

PROXY = {"Host": "ils.example.com", "X_Forwarded_Proto": "https"}
ORIGIN = "https://ils.example.com"
BROWSER = {"User_Agent": "Mozilla/5.0", "Accept": "text/html"}


def pair_by_form(server, **headers):
    form = urlencode({"code": server.pairing_link().split("#")[1], "deviceName": "Browser"})
    return fetch(server, "POST", "/pair", form, **headers)


def old_cookie_name(server):
    with closing(sqlite3.connect(server.home / ".ils/state.db")) as state:
        return "ils_" + state.execute("SELECT id FROM installation").fetchone()[0]


def test_a_dev_server_on_another_port_gets_nothing_that_opens_ils(phone, server):
    received = []

    class DevServer(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(dict(self.headers))
            self.send_response(200)
            self.end_headers()

    browser.pair(phone, server)
    browser.wait_for_worker(phone)
    token = phone.evaluate("localStorage.token")
    with ThreadingHTTPServer(("127.0.0.1", 0), DevServer) as dev:
        threading.Thread(target=dev.serve_forever, args=(0.02,), daemon=True).start()
        with phone.expect_navigation():
            phone.evaluate(f"location.href = 'http://127.0.0.1:{dev.server_port}/'")
        dev.shutdown()
    assert received and token not in json.dumps(received) and phone.evaluate("localStorage.token") is None
    for headers in received:
        assert fetch(server, "GET", "/api/v1/sessions", **headers).status == 401
        for value in re.findall(r"=([^;]+)", headers["Cookie"]):
            assert fetch(server, "GET", "/api/v1/sessions", Authorization=f"Bearer {value}").status == 401
    assert phone.goto(f"{server.url}/sessions").ok
    phone.goto(server.pairing_link())
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()


def test_a_cookie_is_no_token_and_needs_our_own_origin_for_changes_and_sockets(server, client, session):
    client.call("PUT", "/server/remote", {"publicURL": ORIGIN})
    cookie, *attributes = pair_by_form(server, Origin=ORIGIN, **PROXY).headers["Set-Cookie"].split("; ")
    assert cookie.startswith("__Host-") and {"HttpOnly", "SameSite=Lax", "Secure", "Path=/"} <= set(attributes)
    name, value = cookie.split("=")
    assert fetch(server, "GET", "/api/v1/sessions", Cookie=f"other=1; {cookie}", **PROXY).status == 200
    assert fetch(server, "GET", "/api/v1/sessions", Authorization=f"Bearer {value}").status == 401
    assert fetch(server, "GET", "/api/v1/sessions", Cookie=f"{name}={client.token}").status == 401
    assert fetch(server, "POST", "/api/v1/sessions", Cookie=cookie, Origin=ORIGIN, **PROXY).status == 200
    with open_socket(server, session, {"Cookie": cookie, "Origin": server.url}) as socket:
        receive_until(socket, "state")
    for origin in ["http://other.test", "http://127.0.0.1:1", f"{server.url}.other.test", "null", None]:
        headers = {"Cookie": cookie} | ({"Origin": origin} if origin else {})
        for path in "/api/v1/sessions", f"/sessions/{session}/delete", "/pair", "/live":
            response = fetch(server, "POST", path, **headers)
            assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (403, None)
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, session, headers)

    # Tailscale gives a trusted certificate to every port of this name.
    client.call("PUT", "/server/remote", {"publicURL": "desk.tail1.ts.net"})
    paired = pair_by_form(server, Origin="https://desk.tail1.ts.net", Host="desk.tail1.ts.net")
    assert paired.headers["Set-Cookie"] is None and b'data-token="ils_' in paired.body


def test_a_browser_that_an_earlier_release_paired_stays_paired_and_its_old_cookie_dies(phone, server, client):
    old = server.client("Old browser")
    phone.context.add_cookies([{"name": old_cookie_name(server), "value": old.token, "url": server.url}])
    assert fetch(server, "GET", "/api/v1/sessions", Cookie=f"{old_cookie_name(server)}={old.token}").status == 401
    phone.goto(f"{server.url}/devices")
    expect(phone.get_by_text("Old browser (this one)")).to_be_visible()
    assert fetch(server, "GET", "/api/v1/sessions", **bearer(old)).status == 401
    assert (
        b"data-token" not in fetch(server, "GET", "/", Cookie=f"{old_cookie_name(server)}={old.token}", **BROWSER).body
    )
    phone.reload()
    expect(phone.get_by_text("Old browser (this one)")).to_be_visible()


def test_a_signed_address_opens_only_itself_and_only_while_its_device_is_paired(server, client):
    lost = server.client("lost")
    signature = fetch(server, "POST", "/signature?limit=1", "/api/v1/devices", **bearer(lost)).body.decode()
    address = f"/api/v1/devices?limit=1&signature={signature}"
    assert fetch(server, "GET", address).status == 200
    for other in address.replace("=1", "=2", 1), address.replace("devices", "sessions"), address[:-1]:
        assert fetch(server, "GET", other).status == 401
    assert fetch(server, "POST", address).status == 401
    client.call("DELETE", f"/devices/{signature.split('.')[0]}")
    assert fetch(server, "GET", address).status == 401


def test_a_browser_may_use_only_our_own_names(sandbox):
    sandbox.configure(allowedHosts=["Desk.Example"])
    sandbox.start()
    client = sandbox.client()
    for host in "localhost:1", "10.1.2.3", "[::1]:8", "desk.example:8443", "DESK.example.":
        assert fetch(sandbox, "GET", "/pair", Host=host, **BROWSER).status == 200, host
    for headers in {"Host": "rebound.test"}, {"X_Forwarded_Host": "rebound.test"}, {"Host": "127.0.0.1.rebound.test"}:
        refused = fetch(sandbox, "GET", "/pair", **headers, **BROWSER)
        assert refused.status == 403 and b"allowedHosts" in refused.body and b"rebound.test" in refused.body
    guess = {"Host": "rebound.test", "Origin": "http://rebound.test", "Authorization": "Bearer ils_0"}
    assert fetch(sandbox, "POST", "/api/v1/auth/pair", "{}", **guess).status == 403
    assert fetch(sandbox, "GET", "/api/v1/sessions", Host="any.test", **bearer(client), **BROWSER).status == 200
    assert fetch(sandbox, "GET", "/health", Host="any.test").status == 200


def test_pairing_in_one_tab_lets_the_others_in(phone, server):
    other = phone.context.new_page()
    other.goto(f"{server.url}/sessions")
    expect(other.get_by_role("button", name="Pair")).to_be_visible()
    browser.pair(phone, server)
    expect(other.get_by_role("heading", name="Sessions", level=1)).to_be_visible()


def test_seven_tabs_follow_a_chat_at_once(desk_talk):
    talk = desk_talk
    tabs = [talk.page.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(talk.page.url)
        expect(tab.locator("#connection")).to_have_text("Connected")
    browser.send(tabs[-1], "Hi")
    for tab in [talk.page, *tabs]:
        expect(tab.locator(".reply")).to_have_text("Hello from the mock.")
