"""Alerts, as a push service, an ntfy server and a browser get them."""

import base64
import json
import sys
import time
from email.utils import formatdate

import pytest
from playwright.sync_api import expect
from py_vapid import Vapid

from conftest import watched
from sandbox import browser
from sandbox.external_terminal import ASKS, ExternalTerminal
from sandbox.home import ROOT, TESTED_BUILD, Sandbox
from sandbox.model import text, tool
from sandbox.push import PushService, Subscriber, base64url, deliver
from sandbox.waiting import eventually

SCRIPT = {
    "Touch": [[tool("Bash", command="touch made")], [text("It is made.")]],
    "Long": [[tool("Bash", command="touch " + "é" * 5000)]],
    "Break": [{"status": 500}],
    "Limit": [{"status": 429}],
}


@pytest.fixture(scope="module")
def push():
    service = PushService()
    yield service
    service.close()


@pytest.fixture(scope="module")
def server(push):
    with Sandbox(TESTED_BUILD, SCRIPT) as server:
        server.environment["ILS_PUSH_ORIGIN"] = push.origin
        server.environment["ILS_CLOUDFLARED"] = str(ROOT / "Tools/sandbox/cloudflared.py")
        server.start()
        yield server


@pytest.fixture
def client(server):
    """Revoking the devices afterwards takes their subscriptions away."""
    client = server.client("Pixel")
    yield client
    client.call("DELETE", "/alerts/webhook")
    for device in sorted(client.call("GET", "/devices")["items"], key=lambda device: device["isCurrent"]):
        client.call("DELETE", f"/devices/{device['id']}")


@pytest.fixture
def subscriber(client, push):
    subscriber = Subscriber(push)
    assert client.call("PUT", "/alerts/push", subscriber.subscription)["pushDevices"] == ["Pixel"]
    return subscriber


def send(client, session, prompt):
    client.call("POST", f"/sessions/{session}/messages", {"prompt": prompt})


def outcomes(client):
    return client.call("POST", "/alerts/test")["items"]


@pytest.fixture(scope="module")
def delayed(push):
    """On a server of its own: a turn that ends after its viewer's last sign, and when that sign was."""
    with Sandbox(TESTED_BUILD, SCRIPT) as server:
        server.environment["ILS_PUSH_ORIGIN"] = push.origin
        server.start()
        client, subscriber = server.client(), Subscriber(push)
        client.call("PUT", "/alerts/push", subscriber.subscription)
        session = client.call("POST", "/sessions", {"path": str(server.project), "trust": True})["id"]
        began = time.monotonic()
        client.call("POST", "/alerts/presence", {"viewerId": "gone", "sessionId": session})
        send(client, session, "Limit")
        yield subscriber, began


# What needs time to pass starts here, and is looked at last.
@pytest.mark.usefixtures("delayed")
def test_an_independent_library_decrypts_it_and_verifies_its_signature(client, subscriber, push):
    assert outcomes(client) == [{"channel": "Pixel", "accepted": True}]
    assert subscriber.alerts[0]["title"] == "Alerts work"
    headers = subscriber.posts[0].headers
    assert Vapid.verify(headers["Authorization"])
    token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert key == client.call("GET", "/alerts/push")["publicKey"]
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    assert claims["aud"] == push.origin and 0 < claims["exp"] - time.time() < 86400
    assert headers["Content-Encoding"] == "aes128gcm" and int(headers["TTL"]) > 0 and len(headers["Topic"]) <= 32


def test_approvals_endings_failures_and_limits(server, client, session, subscriber):
    def next_alert():
        nonlocal count
        count += 1
        return eventually(lambda: subscriber.alerts[count - 1 :])[0]

    count = 0
    send(client, session, "Touch")
    asked = next_alert()
    assert asked["body"] == f"touch made · Touches: {server.project}/made\napp · Touch"
    assert asked["decisions"] == ["allow", "deny"]
    assert asked["url"] == f"/sessions/{session}?card={asked['requestId']}"
    client.call("POST", f"/chat/permission/{asked['requestId']}", {"decision": "allow"})
    assert next_alert()["body"].startswith("It is made.")
    assert [post.headers["Urgency"] for post in subscriber.posts] == ["high", "normal"]

    send(client, session, "Long")
    assert next_alert()["decisions"] == ["deny"]
    # Neither a stop nor, once that is switched off, a good ending is news.
    client.call("POST", f"/chat/cancel/{session}")
    client.call("PUT", "/alerts", {"finishedTurns": False})
    list(client.chat(session, "Hello"))
    send(client, session, "Break")
    assert next_alert()["title"] == "Claude’s turn failed"
    send(client, session, "Limit")
    assert next_alert()["title"] == "Claude has hit a limit"
    client.call("PUT", "/alerts", {"finishedTurns": True})


def test_a_limit_says_when_it_resets(sandbox, push):
    claude = sandbox.home / "claude"
    claude.write_text(f"#!{sys.executable}\n" + (ROOT / "Tests/scripted_claude.py").read_text())
    claude.chmod(0o755)
    sandbox.environment["ILS_CLAUDE"] = str(claude)
    sandbox.start()
    client = sandbox.client()
    client.call("PUT", "/alerts/webhook", {"address": f"{push.origin}/limit", "format": "json"})
    send(client, client.call("POST", "/sessions", {"path": str(sandbox.project), "trust": True})["id"], "rate limit")
    (post,) = eventually(lambda: [post for post in push.posts if post.path == "/limit"])
    assert json.loads(post.body)["message"].startswith("It resets in ")


def test_without_the_hook_a_waiting_terminal_still_raises_an_alert(server, subscriber):
    with ExternalTerminal(server) as external:
        external.type("Touch")
        external.wait_for(ASKS)
        external.leave()
        assert eventually(lambda: subscriber.alerts)[0]["title"] == "Claude waits in a terminal"


def test_a_terminal_that_already_waits_when_it_is_first_seen_raises_an_alert(server, subscriber):
    with ExternalTerminal(server) as external:
        server.stop()
        external.type("Touch")
        external.wait_for(ASKS)
        external.leave()
        server.start()
        assert eventually(lambda: subscriber.alerts)[0]["title"] == "Claude waits in a terminal"


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(client, subscriber, status):
    subscriber.will_answer(status)
    assert "expired" in outcomes(client)[0]["problem"]
    assert outcomes(client) == [] and len(subscriber.posts) == 1


def test_429_is_waited_out_and_413_gets_a_shorter_message(client, session, subscriber):
    subscriber.will_answer(429, {"Retry-After": "3"})
    subscriber.will_answer(413)
    send(client, session, "Hello")
    eventually(lambda: len(subscriber.posts) == 3)
    refused, large, short = subscriber.posts
    assert large.time - refused.time >= 3 and len(short.body) < len(large.body)

    subscriber.will_answer(429, {"Retry-After": formatdate(time.time() + 1000, usegmt=True)})
    for _ in range(2):
        assert "asks to wait 9" in outcomes(client)[0]["problem"].replace("1,000", "999")
    assert len(subscriber.posts) == 4


def test_5xx_is_tried_again_unless_the_prompt_is_answered(client, session, subscriber, push):
    for _ in range(2):
        subscriber.will_answer(503)
    push.answering.clear()
    send(client, session, "Touch")
    (asked,) = eventually(lambda: subscriber.alerts)
    client.call("POST", f"/chat/permission/{asked['requestId']}", {"decision": "deny"})
    push.answering.set()
    eventually(lambda: subscriber.posts[2:])
    assert [alert["title"] for alert in subscriber.alerts[1:]] == ["Claude has finished"] * 2
    assert subscriber.posts[2].time - subscriber.posts[1].time >= 2


def test_a_new_address_is_sent_and_no_late_try_replaces_it(client, subscriber, push):
    for _ in range(2):
        subscriber.will_answer(503)
    push.answering.clear()
    old = client.call("POST", "/tunnel/start", {})["url"]
    eventually(lambda: subscriber.posts)
    client.call("POST", "/tunnel/stop")
    new = client.call("POST", "/tunnel/start", {})["url"]
    push.answering.set()
    eventually(lambda: subscriber.posts[2:])
    client.call("POST", "/tunnel/stop")
    assert [alert["url"] for alert in subscriber.alerts] == [old, new, new] and old != new
    assert (subscriber.alerts[2]["title"], subscriber.alerts[2]["body"]) == ("ILS has a new address", new)


def test_a_revoked_device_gets_nothing(server, client, subscriber, push):
    lost, its = server.client("Lost"), Subscriber(push)
    lost.call("PUT", "/alerts/push", its.subscription)
    (device,) = (device for device in client.call("GET", "/devices")["items"] if device["name"] == "Lost")
    client.call("DELETE", f"/devices/{device['id']}")
    assert [outcome["channel"] for outcome in outcomes(client)] == ["Pixel"] and its.posts == []


def test_bad_subscriptions_are_refused(client, push):
    good = Subscriber(push).subscription
    off_the_curve = base64url(b"\x04" + b"\x01" * 64)
    for change, named in [
        ({"endpoint": "http://127.0.0.1:9/push"}, "endpoint"),
        ({"endpoint": good["endpoint"] + '"\nurl = "x'}, "endpoint"),
        ({"keys": {**good["keys"], "p256dh": off_the_curve}}, "p256dh"),
        ({"keys": {**good["keys"], "auth": "c2hvcnQ"}}, "auth"),
    ]:
        with pytest.raises(RuntimeError, match=f"422.*{named}"):
            client.call("PUT", "/alerts/push", {**good, **change})


def test_ntfy_and_webhooks_get_details_only_if_asked(server, client, session, push):
    def next_post(webhook):
        saved = client.call("PUT", "/alerts/webhook", webhook)["webhook"]
        before = len(push.posts)
        send(client, session, "Hello")
        (post,) = eventually(lambda: [post for post in push.posts[before:] if not post.path.startswith("/push/")])
        return saved, post.path, json.loads(post.body)

    saved, path, body = next_post({"address": f"{push.origin}/secret-topic?auth=abc", "format": "ntfy"})
    assert (path, body["topic"], body["click"]) == ("/?auth=abc", "secret-topic", f"{server.url}/sessions/{session}")
    assert "Hello" not in json.dumps(body) and "secret" not in json.dumps(saved)

    _, path, body = next_post({**saved, "format": "json", "includesDetails": True})
    assert (path, body["kind"]) == ("/secret-topic?auth=abc", "finished") and "mock" in body["message"]

    push.answers[path] = [(400, {})]
    assert outcomes(client)[0]["problem"] == "The service refused it with status 400."
    assert "secret-topic" not in server.log


def test_none_for_a_session_that_is_looked_at(server, client, session, subscriber, phone):
    browser.pair(phone, server)
    with phone.expect_response("**/presence"):
        phone.goto(f"{server.url}/sessions/{session}")
    list(client.chat(session, "Hello"))
    with phone.expect_response("**/presence"):
        phone.evaluate("""Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"))""")
    send(client, session, "Break")
    eventually(lambda: subscriber.alerts[1:])
    # An alert that was only held back would follow at the server's next look, which is within a second.
    eventually(lambda: time.monotonic() - subscriber.posts[1].time > 1.5)
    assert [alert["title"] for alert in subscriber.alerts] == ["A new device can use ILS", "Claude’s turn failed"]


# A browser's own push service is out of reach, so its two calls answer with the mock's subscription.
def test_a_browser_subscribes_shows_the_alert_and_allows_from_it(server, client, session, push, whole_chromium):
    subscriber = Subscriber(push)
    with watched(browser.desktop(whole_chromium)) as page:
        page.context.grant_permissions(["notifications"])
        page.add_init_script(subscriber.script())
        browser.pair(page, server)
        page.goto(f"{server.url}/alerts")
        switch = page.get_by_role("switch", name="Alerts in this browser")
        switch.click()
        expect(switch).to_be_checked()
        page.get_by_role("button", name="Send a test alert").click()
        expect(page.get_by_text(": Sent.")).to_be_visible()

        (server.project / "made").unlink(missing_ok=True)
        send(client, session, "Touch")
        (alert,) = eventually(lambda: subscriber.alerts[1:])
        (worker,) = page.context.service_workers
        # Chromium forgets a notification that is listed while it is still being shown, so each event is awaited.
        handled = "new Promise((waitUntil) => dispatchEvent(Object.assign(%s, {waitUntil})))"
        deliver(alert, worker)
        shown = "(await registration.getNotifications())"
        titles = f"async () => {shown}.map((each) => [each.title, ...each.actions.map((action) => action.title)])"
        assert worker.evaluate(titles) == [["Claude wants to run a command", "Allow", "Deny"]]
        worker.evaluate(f"async () => void (self.notification = {shown}[0])")
        tap = "action => " + handled % "new NotificationEvent('notificationclick', {notification, action})"

        page.goto(f"{server.url}/sessions/{session}")
        worker.evaluate(tap, "")
        expect(page.locator(".approval")).to_be_focused()
        page.goto(f"{server.url}/alerts")
        worker.evaluate(tap, "allow")
        eventually((server.project / "made").exists)
        worker.evaluate(tap, "deny")
        assert worker.evaluate(titles) == [["Your answer did not count"]]

        renewed = Subscriber(push)
        worker.evaluate(renewed.script("self") + "0")
        worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
        eventually(lambda: outcomes(client) and renewed.posts)

        switch.click()
        expect(page.get_by_text("Web Push goes to")).to_be_hidden()
        assert outcomes(client) == []

        server.stop()
        page.goto(server.url)
        expect(page.get_by_role("heading", name="ILS cannot be reached")).to_be_visible()
        server.start()


def test_the_page_says_why_push_cannot_work(server, client, phone):
    browser.pair(phone, server)
    for script, reason in [
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "are blocked"),
        ("delete window.PushManager", "has no Web Push"),
        ("navigator.standalone = false", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only over HTTPS"),
    ]:
        # They add up, and the page names the one that must be dealt with first.
        phone.add_init_script(script)
        phone.goto(f"{server.url}/alerts")
        expect(phone.locator("[data-obstacle]")).to_contain_text(reason)
        expect(phone.get_by_role("switch", name="Alerts in this browser")).to_be_disabled()


def test_the_page_sets_up_ntfy_and_the_hook(server, client, phone, push):
    browser.pair(phone, server)
    phone.goto(f"{server.url}/alerts")
    phone.get_by_label("Address").fill(push.origin)
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("alert").first).to_contain_text("must end with its topic")
    phone.get_by_label("Address").fill(f"{push.origin}/mine")
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_label("Address")).to_have_value(f"{push.origin}/••••••")
    with phone.expect_navigation():
        phone.get_by_role("switch", name="Answer external sessions").click()
    assert client.call("GET", "/hook") == {"isInstalled": True}
    phone.get_by_role("button", name="Send a test alert").click()
    expect(phone.get_by_text("ntfy: Sent.")).to_be_visible()
    assert "Alerts are off" in server.run("doctor").stdout
    phone.get_by_role("button", name="It arrived").click()
    expect(phone.get_by_text("Alerts work.")).to_be_visible()
    assert "A test alert has arrived" in server.run("doctor").stdout
    assert not client.call("PUT", "/alerts/webhook", {"address": f"{push.origin}/new", "format": "ntfy"})["isConfirmed"]


def test_a_push_services_reason_is_shown(client, subscriber):
    subscriber.will_answer(403)
    assert "BadJwtToken" in outcomes(client)[0]["problem"]


def test_a_viewer_that_falls_silent_only_delays_the_alert(delayed):
    subscriber, began = delayed
    assert [alert["title"] for alert in eventually(lambda: subscriber.alerts)] == ["Claude has hit a limit"]
    assert subscriber.posts[0].time - began > 10
