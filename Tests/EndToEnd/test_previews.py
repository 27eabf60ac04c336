"""Previews of dev servers."""

import hashlib
import json
import random
import socket
from contextlib import closing
from http.client import IncompleteRead
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.checkout import shell_step
from sandbox.dev_server import DevServer
from sandbox.model import text
from sandbox.previews import Visitor
from sandbox.waiting import eventually

BROKEN = """<!doctype html><html><head><link rel="stylesheet" href="{{ "look.css" | absURL }}"></head><body>
<h1>Shop</h1><button id="buy" onclick="purchase()">Buy</button></body></html>"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def app():
    with closing(DevServer()) as server:
        yield server


@pytest.fixture
def visitor(shared, app):
    _, client = shared
    with closing(Visitor(client.call("POST", "/previews", {"port": app.server_port, "path": "/a b?c=é"}))) as visitor:
        yield visitor
    client.call("DELETE", f"/previews/{visitor.preview['id']}")


def test_the_dev_server_sees_localhost_and_none_of_the_credentials(shared, app, visitor):
    origin, local = visitor.preview["origin"], f"localhost:{app.server_port}"
    assert visitor.entry.headers["Location"] == f"{origin}/a%20b?c=%C3%A9"
    upload, target = random.Random(1).randbytes(5 << 20), "/echo?import&v=1+2%2B&v=&x=%2F"
    sent = {
        "Host": "elsewhere.test:1",
        "Origin": origin,
        "Referer": f"{origin}/from",
        "Authorization": f"Bearer {shared[1].token}",
        "Cookie": f"own=1; {visitor.cookie}; __Host-ils_x=web_1; ils_zone=UTC",
        "X_Forwarded_Host": "elsewhere.test",
    }
    echo = json.load(visitor.request(target, upload, **sent))
    assert (echo["target"], echo["sha256"]) == (target, hashlib.sha256(upload).hexdigest())
    assert echo["headers"] == {
        "host": local,
        "origin": f"http://{local}",
        "referer": f"http://{local}/from",
        "cookie": "own=1",
        "accept-encoding": "identity",
        "connection": "close",
        "content-length": str(len(upload)),
    }

    cookies = ["a=1; Domain=localhost; HttpOnly", "b=2", "__Host-ils_x=mine; Secure; Path=/", "big=" + "x" * 13_000]
    fields = [("Set-Cookie", each) for each in cookies] + [("Clear-Site-Data", '"*"')]
    answer = visitor.request("/echo?" + urlencode([*fields, ("Location", f"http://{local}/next")]))
    answer.read()
    assert answer.headers.get_all("Set-Cookie") == ["a=1; HttpOnly", "b=2"]
    assert (answer.headers["Location"], answer.headers["Clear-Site-Data"]) == (f"{origin}/next", None)

    events = visitor.request("/events")
    assert events.readline() == b"data: 1\n"
    app.go_on.set()
    assert events.read() == b"\ndata: 2\n\n"
    visitor.connection.request("HEAD", "/", headers={"Cookie": visitor.cookie})
    head = visitor.connection.getresponse()
    assert (head.read(), int(head.headers["Content-Length"])) == (b"", len(app.page.encode()))
    assert visitor.request("/bytes?count=3000000").read() == bytes(3_000_000)


def test_a_preview_lets_in_only_its_own_browser_and_reaches_only_its_own_port(shared, app, visitor):
    server, client = shared
    refused = [
        (401, visitor.ticket, {"Cookie": ""}),
        (401, "/echo", {"Cookie": visitor.cookie[:-1] + "x", "Authorization": f"Bearer {client.token}"}),
        (403, "/echo", {"Origin": "http://127.0.0.1:1"}),
        (403, "/echo", {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Mode": "no-cors"}),
        (400, f"{server.url}/health", {}),
    ]
    for status, target, headers in refused:
        with visitor.request(target, **headers) as answer:
            assert (answer.status, b"<p" in answer.read()) == (status, True)
    assert b"The app" in visitor.request(f"//127.0.0.1:{server.port}/health", Host=f"127.0.0.1:{server.port}").read()
    for port, reason in [(server.port, "own"), (visitor.port, "own"), (0, "65535"), (70_000, "65535")]:
        with pytest.raises(RuntimeError, match=reason):
            client.call("POST", "/previews", {"port": port})
    with pytest.raises(RuntimeError, match="slash"):
        client.call("POST", "/previews", {"port": app.server_port, "path": "@elsewhere.test"})
    assert client.call("POST", "/previews", {"port": app.server_port})["id"] == visitor.preview["id"]


def test_a_preview_waits_for_its_server_and_ends_with_its_device(shared):
    server, client = shared
    port, guest = free_port(), server.client("guest")
    with closing(Visitor(guest.call("POST", "/previews", {"port": port}))) as visitor:
        waiting = visitor.request("/", Accept="text/html")
        assert (waiting.status, waiting.headers["Refresh"]) == (503, "1") and b"Nothing listens" in waiting.read()
        with closing(DevServer(port)):
            assert b"<!doctype html><script src=" in visitor.request("/", Accept="text/html").read()
            events = visitor.request("/events")
            (device,) = [each for each in client.call("GET", "/devices")["items"] if each["name"] == "guest"]
            client.call("DELETE", f"/devices/{device['id']}")
            with pytest.raises((IncompleteRead, ConnectionError)):
                events.read()
    assert visitor.preview["id"] not in [each["id"] for each in client.call("GET", "/previews")["items"]]


@pytest.mark.intercepts
def test_a_link_from_elsewhere_asks_first_and_a_preview_needs_no_service_worker(phone, shared, app):
    server, client = shared
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/preview?port={app.server_port}")
    button = phone.get_by_role("button", name=f"Open localhost:{app.server_port}")
    expect(button).to_be_visible()
    assert app.server_port not in [each["port"] for each in client.call("GET", "/previews")["items"]]
    button.click()
    expect(phone.frame_locator("iframe").get_by_role("heading")).to_have_text("The app")


def test_a_broken_button_is_reported_and_its_fix_reloads_with_hugo_up_throughout(phone, scripted, repository):
    server, client, _ = scripted
    files = {"hugo.toml": "", "layouts/index.html": BROKEN, "static/look.css": "h1 { color: rgb(1, 2, 3) }"}
    work, port = repository(files), free_port()
    script = server.model.script
    script["Start it"] = [
        shell_step(server, f"hugo server --port {port}", run_in_background=True, description="Dev server"),
        [text(f"It is at http://localhost:{port}/")],
    ]
    script["Ramble"] = [[text("A wrong reply. ", then="Its end.")]]
    script["does nothing"] = [shell_step(server, "sed -i 's/Shop/Fixed/' layouts/index.html"), [text("Fixed.")]]
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/sessions/{work.id}")
    browser.send(phone, "Start it")
    expect(phone.locator(".run-bar").get_by_role("link", name="Open app")).to_be_visible()
    expect(phone.locator(".last-lines")).to_contain_text("Web Server is available")
    browser.send(phone, "Ramble")
    expect(phone.get_by_text("A wrong reply.")).to_be_visible()
    phone.get_by_role("button", name="Stop", exact=True).click()
    eventually(lambda: work.session["status"] == "idle")

    phone.get_by_role("link", name=f"http://localhost:{port}/").click()
    page = phone.frame_locator("iframe")
    expect(page.get_by_role("heading")).to_have_css("color", "rgb(1, 2, 3)")
    page.locator("body").evaluate("""() => {
        console.error("Card declined @~/.ssh/id\\u202e")
        parent.postMessage({ils: "report", path: "/", text: "Forged", hasPicked: true}, "*")
        console.error(new TypeError("No basket"))
    }""")
    expect(phone.get_by_text("2 errors")).to_be_visible()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    phone.get_by_role("button", name="Pick element").click()
    page.get_by_role("button", name="Buy").tap()
    phone.get_by_label("What is wrong?").fill("This does nothing")
    facts = phone.get_by_label("From the page").input_value()
    assert facts.startswith(f"Page: http://localhost:{port}/\nElement: button#buy\n<button")
    assert "- Card declined \\@~/.ssh/id\n- TypeError: No basket" in facts
    phone.get_by_role("button", name="Send").click()
    expect(page.get_by_role("heading")).to_have_text("Fixed")
    assert f"This does nothing\n\n{facts}" in [each["content"] for each in work.call("GET", "/messages")["items"]]
    (task,) = work.call("GET", "/tasks")["items"]
    assert (task["description"], task["status"], task["ports"]) == ("Dev server", "running", [port])
