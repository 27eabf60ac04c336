"""Chromium and WebKit on the local network, with the root really installed."""

import ssl
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from cryptography import x509
from playwright.sync_api import Error, expect

from lan import ADDRESS, fetch, recording
from sandbox import browser, webkit
from sandbox.dev_server import DevServer
from sandbox.push import PushService, Subscriber, deliver
from sandbox.terminal import terminals_in
from sandbox.waiting import eventually
from test_certificates import issue

# What `home-screen.js` knows Safari by, in a tab and on the Home Screen.
SAFARI = "Object.defineProperty(navigator, 'standalone', {value: %s})"


@pytest.fixture
def push():
    with closing(PushService()) as service:
        yield service


@pytest.fixture
def server(sandbox, push):
    sandbox.environment["ILS_PUSH_ORIGIN"] = push.origin
    with terminals_in(sandbox):
        sandbox.start("--lan")
        yield sandbox


def certutil(home, *arguments):
    (home / ".pki/nssdb").mkdir(parents=True, exist_ok=True)
    subprocess.run(["certutil", "-d", f"sql:{home}/.pki/nssdb", *arguments], check=True)


def install_root(server, home):
    (home / "root.pem").write_bytes(fetch(ADDRESS, server.port, "/certificate.pem").body)
    certutil(home, "-A", "-n", "ILS", "-t", "C,,", "-i", home / "root.pem")


def assert_holds_no_secret(packets, *secrets):
    traffic = b"".join(packets)
    assert len(traffic) > 50_000 and b"GET /certificate" in traffic
    assert [secret for secret in [*secrets, "Hello from"] if secret.encode() in traffic] == []


def test_chromium_goes_from_the_guide_to_a_confirmed_alert_and_nothing_secret_crosses_the_network(
    server, push, playwright
):
    home, subscriber, link = server.make_folder(".chromium"), Subscriber(push), server.pairing_link()
    certutil(home, "-N", "--empty-password")
    client = server.client()
    session = client.call("POST", "/sessions", {"path": str(server.project), "trust": True})["id"]
    with recording() as packets:
        # A click through the warning is noticed.
        with browser.launch(playwright, home=home) as chromium:
            page = browser.phone(playwright, chromium, scale=1)
            with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
                page.goto(link)
            page.locator("#details-button").click()
            page.locator("#proceed-link").click()
            page.get_by_role("link", name="Install the certificate").click()
            expect(page.get_by_text("Waiting until this device trusts it")).to_be_visible()

        install_root(server, home)
        with browser.launch(playwright, home=home) as chromium:
            tab = browser.phone(playwright, chromium, scale=1)
            tab.add_init_script(SAFARI % "false")
            tab.goto(f"http://desk.local:{server.port}/")
            expect(tab.get_by_text("Now scan the pairing QR code")).to_be_visible()
            tab.goto(link)
            expect(tab.get_by_role("heading", name="Add ILS to your Home Screen")).to_be_visible()
            tab.get_by_role("button", name="Pair").click()
            expect(tab.get_by_role("heading", name="Get alerts")).to_be_visible()
            expect(tab.get_by_role("heading", name="Add ILS to your Home Screen")).to_be_visible()
            start = tab.context.new_cdp_session(tab).send("Page.getAppManifest")["manifest"]["startUrl"]
            assert start.startswith(f"{server.url}/pair#") and start.split("#")[1] not in link

            # The Home Screen app, with storage of its own.
            page = browser.phone(playwright, chromium, scale=1)
            page.add_init_script(SAFARI % "true" + ";" + subscriber.script())
            page.context.grant_permissions(["notifications"])
            page.goto(start)
            page.get_by_role("button", name="Turn on alerts").click()
            (alert,) = eventually(lambda: [each for each in subscriber.alerts if each.get("isTest")])
            tab.goto(server.url)
            expect(tab.get_by_text("Alerts are off until a test alert has arrived")).to_be_visible()
            deliver(alert, page.context.service_workers[0])
            expect(page.get_by_role("heading", name="Alerts work")).to_be_visible()
            page.goto(start)
            expect(page.get_by_role("heading", name="Home")).to_be_visible()
            expect(page.get_by_text("Alerts are off")).to_have_count(0)

            page.goto(f"{server.url}/sessions/{session}")
            browser.send(page, "Hi")
            expect(page.locator(".reply")).to_have_text("Hello from the mock.")
            page.goto(f"{server.url}/terminals/{client.call('POST', '/terminals', {})['id']}")
            expect(page.locator("#rows")).to_contain_text("ready$")
            secrets = [
                cookie["value"] for each in (tab, page) for cookie in each.context.cookies() if cookie["httpOnly"]
            ]
            assert len(secrets) == 2
            assert_survives_a_previewed_page(server, page, secrets)
            assert_refuses_a_public_name(server, page)
    assert_holds_no_secret(packets, *secrets, link.split("#")[1], start.split("#")[1])


def assert_survives_a_previewed_page(server, page, secrets):
    with closing(DevServer()) as app:
        page.goto(f"{server.url}/preview?port={app.server_port}")
        page.get_by_role("button", name="Open localhost").click()
        body = page.frame_locator("iframe").get_by_role("heading", name="The app")
        calls = """async (_, ils) => [
            await fetch(`${ils}/api/v1/devices`, {credentials: "include"}).then(() => "read", () => "refused"),
            await new Promise((done) => Object.assign(new WebSocket(ils.replace("http", "ws") + "/live"), {
                onopen: () => done("open"), onerror: () => done("refused")})),
            location.protocol,
        ]"""
        assert body.evaluate(calls, server.url) == ["refused", "refused", "https:"]
        assert [secret for secret in secrets if secret in "".join(app.cookies)] == []
        # Once a browser has dropped ILS's cookie to make room, a page can set its own under that name.
        (name,) = [cookie["name"] for cookie in page.context.cookies() if cookie["name"].startswith("__Host-")]
        page.context.clear_cookies(name=name)
        for cookies in ([f"{name}=web_forged"], [f"__Secure-{number}={'x' * 4000}" for number in range(30)]):
            body.evaluate("(_, all) => all.forEach((one) => document.cookie = `${one}; Path=/; Secure`)", cookies)
            page.goto(server.url)
            expect(page.get_by_role("heading", name="Home")).to_be_visible()
            body = page.locator("body")


def assert_refuses_a_public_name(server, page):
    folder, forged = server.home / ".ils/certificates", server.home / "forged"
    issue(forged, x509.DNSName("bank.example"), folder / "intermediate")
    forged.write_bytes(forged.with_suffix(".pem").read_bytes() + (folder / "intermediate.pem").read_bytes())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(forged, forged.with_suffix(".key"))
    with open("/etc/hosts", "a") as hosts:
        hosts.write("127.0.0.1 bank.example\n")
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as bank:
        bank.socket = tls.wrap_socket(bank.socket, server_side=True)
        threading.Thread(target=bank.serve_forever, args=(0.02,), daemon=True).start()
        with pytest.raises(Error, match="ERR_CERT_(NAME_CONSTRAINT_VIOLATION|INVALID)"):
            page.goto(f"https://bank.example:{bank.server_port}/")
        bank.shutdown()


def test_webkit_pairs_chats_and_opens_a_terminal(server):
    client, link = server.client(), server.pairing_link()
    session = client.call("POST", "/sessions", {"path": str(server.project), "trust": True})["id"]
    with recording() as packets:
        Path("/etc/ssl/certs/ca-certificates.crt").write_bytes(fetch(ADDRESS, server.port, "/certificate.pem").body)
        with webkit.launch(server.make_folder(".webkit")) as driver:
            assert not driver.capabilities["acceptInsecureCerts"]
            driver.get(f"http://desk.local:{server.port}/")
            webkit.find(driver, "#pairing")
            # WebKit never finishes a worker's first registration if its page is left meanwhile.
            assert (
                driver.execute_async_script("navigator.serviceWorker.ready.then((it) => arguments[0](it.scope))")
                == f"{server.url}/"
            )
            driver.get(link)
            webkit.click(driver, "button", "Pair")
            webkit.click(driver, "a", "Not now")
            webkit.find(driver, "h1", "Home")
            driver.get(f"{server.url}/sessions/{session}")
            webkit.find(driver, "#composer textarea").send_keys("Hi")
            webkit.click(driver, "#send")
            webkit.find(driver, ".reply", "Hello from the mock.")
            driver.get(f"{server.url}/terminals/{client.call('POST', '/terminals', {})['id']}")
            webkit.find(driver, "#rows", "ready$")
            (secret,) = (cookie["value"] for cookie in driver.get_cookies() if cookie["httpOnly"])
    assert_holds_no_secret(packets, secret, link.split("#")[1])
