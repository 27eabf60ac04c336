"""Work that goes on while the user is away: restarts, usage limits, schedules and the outbox, in a browser."""

import os
import re
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from conftest import watched
from outcomes import is_running
from sandbox import browser
from sandbox.model import plan_headers
from sandbox.push import PushService, Subscriber
from sandbox.waiting import eventually
from stress import watch
from talk import HELLO, Talk

ZONE = "Australia/Darwin"


@pytest.fixture
def away(sandbox, playwright, chromium):
    """A phone in another time zone than the server, its alerts, and a login by subscription."""
    del sandbox.environment["ANTHROPIC_API_KEY"]
    context = chromium.new_context(**playwright.devices["iPhone 15"], timezone_id=ZONE, service_workers="block")
    with closing(PushService()) as push, watched(context.new_page()) as page:
        sandbox.environment |= {"ILS_PUSH_ORIGIN": push.origin, "CLAUDE_CODE_OAUTH_TOKEN": "sk-ant-oat01-not-real"}
        sandbox.ils = shutil.copy(sandbox.ils, sandbox.home)
        sandbox.start()
        talk = Talk(page, sandbox, sandbox.client(), sandbox.project)
        talk.subscriber = Subscriber(push)
        browser.pair(page, sandbox)
        talk.client.call("PUT", "/alerts/push", talk.subscriber.subscription)
        yield talk


def post(talk, prompt, session=None):
    talk.client.call("POST", f"/sessions/{session or talk.id}/messages", {"prompt": prompt})


def titles(talk):
    return [alert["title"] for alert in talk.subscriber.alerts]


def test_the_binary_is_replaced_during_a_reply_while_the_outbox_holds_what_is_written(away):
    page, server = away.page, away.server
    asking = away.client.call("POST", "/sessions", {"path": str(server.project)})["id"]
    post(away, "Write", asking)
    eventually(lambda: titles(away))
    away.open()
    away.send("Hold on")
    expect(page.locator(".reply")).to_have_text("First half.")
    away.send("Queued")
    away.button("Edit").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator(".pending")).to_have_count(0)
    expect(away.box).to_have_value("Queued")

    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    for prompt in "One", "Mistake", "Regret", "Two":
        away.send(prompt)
    waiting = page.locator("#outbox .prompt")
    waiting.filter(has_text="Regret").get_by_role("button", name="Cancel").click()
    waiting.filter(has_text="Mistake").get_by_role("button", name="Edit").click()
    expect(away.box).to_have_value("Mistake")
    expect(waiting.locator(".bubble")).to_have_text(["One", "Two"])
    page.goto("about:blank")

    # Writing over a binary fails while any process still runs it.
    with open(server.ils, "r+b") as binary:
        binary.write(b"\x7f")
    server.start()
    away.open()
    expect(page.locator("[data-region=timeline] .pending .bubble")).to_have_text(["One", "Two"])
    expect(page.locator(".reply")).to_have_text("First half.")
    server.model.released.set()
    expect(page.locator(".reply")).to_have_text(["First half. Second half.", HELLO, HELLO])
    expect(page.locator(".bubble")).to_have_text(["Hold on", "One", "Two"])
    assert len(server.model.requests) == 4 and titles(away).count(titles(away)[0]) == 1

    # A message for a session that is deleted meanwhile stays within reach.
    page.route("**/messages", lambda route: route.abort())
    away.send("Too late")
    away.client.call("DELETE", f"/sessions/{away.id}")
    expect(away.button("Undo")).to_be_visible()
    page.unroute("**/messages")
    expect(page.locator("#outbox")).to_contain_text(re.compile("Too late.*in the trash"))

    first = re.search(rf'"claude.started".*"pid":"(\d+)".*{asking}', server.log)[1]
    os.kill(int(first), signal.SIGKILL)
    (alert,) = eventually(lambda: [each for each in away.subscriber.alerts if each.get("continues")])
    assert alert["title"] == "Claude was interrupted"
    away.open(alert["url"])
    away.button("Continue").click()
    away.expect_end(HELLO)


def test_a_limit_shows_the_plan_and_offers_to_continue_at_the_users_own_time(away):
    page, model = away.page, away.model
    assert away.client.call("GET", "/usage/limits") == {"windows": []}
    resets_at = int(time.time()) + 3000
    clock = datetime.fromtimestamp(resets_at, ZoneInfo(ZONE)).strftime("%H:%M")
    model.headers, model.script = plan_headers(1, resets_at), {"Work": [{"status": 429}]}
    post(away, "Work")
    expect(page.get_by_label("Plan limits")).to_contain_text(f"5-hour limit100% used · resets at {clock}")
    (alert,) = eventually(lambda: away.subscriber.alerts)
    assert datetime.fromisoformat(alert["continuesAt"]).timestamp() == resets_at

    away.open()
    away.button(f"Continue at {clock}").click()
    expect(page.locator(".continuation")).to_contain_text(f"Continues by itself at {clock}.")
    away.open("/schedules")
    away.accept_next_dialog()
    page.get_by_label("Continue after the usage limit").get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Nothing is scheduled")).to_be_visible()

    away.client.call("PUT", f"/sessions/{away.id}", {"continuesAfterLimit": True})
    model.headers = plan_headers(1, int(time.time()) + 3)
    post(away, "Work again")
    eventually(lambda: "Claude has finished" in titles(away))
    assert "Continue from where you left off" in away.context and "limit" not in away.session


def test_a_schedule_is_made_refused_edited_paused_and_run(away):
    page = away.page
    away.open("/schedules/new")
    page.get_by_label("Prompt", exact=True).fill("Morning <b>report</b>")
    page.get_by_role("textbox", name="Folder").fill(str(away.folder))
    expect(page.locator("#next-runs p")).to_have_text([re.compile("at 07:00$")] * 3)
    page.locator("[name=rhythm]").select_option("Cron line")
    page.get_by_role("textbox", name="Cron line").fill("0 25 * * *")
    expect(page.locator("#next-runs")).to_contain_text("not a valid hour")
    away.button("Schedule").click()
    expect(page.get_by_role("alert").first).to_contain_text("not a valid hour")
    page.locator("[name=rhythm]").select_option("Every weekday")
    away.button("Schedule").click()
    expect(page.locator(".item")).to_contain_text("Every weekday at 07:00 · next")
    (made,) = away.client.call("GET", "/schedules")["items"]
    assert (made["prompt"], made["timeZone"], made["nextRunAt"][11:16]) == ("Morning <b>report</b>", ZONE, "21:30")

    away.button("Pause").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Time", exact=True).fill("08:15")
    away.button("Save").click()
    expect(page.locator(".item")).to_contain_text(re.compile("Paused.*Every weekday at 08:15"))

    away.open()
    away.box.fill("For later")
    away.choose_from_menu("Send later")
    expect(page.get_by_label("Message", exact=True)).to_have_value("For later")
    away.button("Schedule").click()
    expect(page.locator(".scheduled")).to_contain_text("For later")
    expect(away.box).to_be_empty()

    soon = datetime.fromtimestamp(time.time() + 2, ZoneInfo("UTC")).isoformat(timespec="milliseconds")
    with pytest.raises(RuntimeError, match="at.* must be a time in ISO 8601"):
        away.client.call("POST", "/schedules", {"prompt": "Soon", "path": str(away.folder), "at": "tomorrow"})
    away.client.call("PUT", "/alerts", {"finishedTurns": False})
    away.subscriber.will_answer(503)
    away.client.call("POST", "/schedules", {"prompt": "Soon", "path": str(away.folder), "at": soon})
    # The first try is refused, and the server ends before the second.
    eventually(lambda: away.subscriber.posts)
    away.server.stop()
    away.server.start()
    assert eventually(lambda: away.subscriber.alerts[1:])[0]["body"] == f"{HELLO}\napp · Soon"


def test_a_process_that_a_killed_server_had_not_stored_yet_does_not_hold_its_session(server, client):
    session = watch.new_session(server, client)
    with closing(sqlite3.connect(server.home / ".ils/state.db")) as database, database:
        endless = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT count(*) FROM numbers"
        database.execute(f"CREATE TRIGGER stall BEFORE INSERT ON chat_processes BEGIN SELECT ({endless}); END")
    with ThreadPoolExecutor() as pool:
        pool.submit(client.call, "POST", f"/sessions/{session}/messages", {"prompt": "Hello"})
        try:
            [lock] = eventually(lambda: list(server.home.glob(".claude/sessions/*.json")))
        finally:
            server.stop(signal.SIGKILL)
    pid = int(lock.stem)
    try:
        eventually(lambda: not is_running(pid))
    finally:
        if is_running(pid):
            os.kill(pid, signal.SIGKILL)
