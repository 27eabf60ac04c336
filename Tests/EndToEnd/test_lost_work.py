"""Undo, clean-up, leaving a page and a damaged database lose nothing without a word."""

import base64
import io
import json
import sqlite3
import time
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from outcomes import refusal, write
from sandbox import browser
from sandbox.model import text, tool
from sandbox.waiting import eventually


def latest(client):
    return client.call("GET", "/config/history")["items"][0]["id"]


def test_an_undo_keeps_later_edits_or_shows_them_first(server, client, phone):
    lines = [f"Line {number}\n" for number in range(9)]
    file = write(server.home / ".claude/CLAUDE.md", "".join(lines))

    def change_first_line():
        client.call("PUT", "/config/instructions", {"text": file.read_text().replace("Line 0", "First")})
        return latest(client)

    change = change_first_line()
    file.write_text(file.read_text() + "Added later\n")
    client.call("POST", f"/config/history/{change}/restore")
    assert file.read_text() == "".join(lines) + "Added later\n"

    change = change_first_line()
    file.write_text(file.read_text().replace("First", "Mine"))
    assert "later edits" in refusal(client, "POST", f"/config/history/{change}/restore")
    browser.pair(phone, server)
    phone.goto(f"{server.url}/changes")
    phone.get_by_role("button", name="Undo: Edited the user CLAUDE.md").first.tap()
    expect(phone.locator("[data-kind=removed]").first).to_contain_text("Mine")
    assert "Mine" in file.read_text()
    phone.get_by_role("button", name="Undo anyway").tap()
    eventually(lambda: file.read_text().startswith("Line 0"))

    client.call("PUT", "/config", {"content": {"model": "opus"}})
    change = latest(client)
    client.call("PUT", "/config", {"content": {"model": "haiku"}})
    assert "later edits" in refusal(client, "POST", f"/config/history/{change}/restore")


def test_an_undo_never_leaves_both_versions_of_an_edited_hook_and_overwrites_only_what_was_shown(server, client):
    def hooks(command):
        return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}

    for command in "a", "b":
        client.call("PUT", "/config", {"content": hooks(command)})
    route, file = f"/config/history/{latest(client)}", server.home / ".claude/settings.json"
    file.write_text(json.dumps(hooks("c")))
    seen = client.call("GET", route)["revision"]
    file.write_text(json.dumps(hooks("d")))
    assert "later edits" in refusal(client, "POST", f"{route}/restore", {"revision": seen})
    client.call("POST", f"{route}/restore", {"revision": client.call("GET", route)["revision"]})
    assert json.loads(file.read_text()) == hooks("a")


def test_a_deleted_skill_is_kept_for_30_days_however_much_else_changes(server, client):
    for name in "old", "recent":
        write(server.home / f".claude/skills/{name}/SKILL.md", "Text")
        client.call("DELETE", f"/skills/{name}")
    recent = latest(client)
    with closing(sqlite3.connect(server.home / ".ils/state.db")) as database, database:
        database.execute(
            "UPDATE config_changes SET created_at = ? WHERE summary LIKE '%old'", [time.time() - 31 * 86400]
        )
    for number in range(201):
        client.call("PUT", "/config/instructions", {"text": str(number)})
    assert len(list((server.home / ".ils/removed").iterdir())) == 1
    client.call("POST", f"/config/history/{recent}/restore")
    assert (server.home / ".claude/skills/recent/SKILL.md").read_text() == "Text"


def test_stop_gives_back_a_queued_picture(talk):
    talk.send("Hold", [text("First half. ", then="Second half.")])
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    attachment = {"data": base64.b64encode(picture.getvalue()).decode()}
    talk.client.call("POST", f"/sessions/{talk.id}/messages", {"prompt": "Look", "attachments": [attachment]})
    talk.button("Stop").tap()
    expect(talk.box).to_have_value("Look")
    expect(talk.button("Remove Picture")).to_be_visible()


def test_handing_back_or_deleting_asks_while_a_background_task_runs(talk):
    talk.send("Serve", [tool("Bash", command="sleep 60", run_in_background=True)], [text("Started.")])
    expect(talk.page.locator(".run-bar")).to_be_visible()
    questions = []
    talk.page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    expect(talk.page.locator(".menu form[data-confirm*=background]")).to_have_count(2)
    for action in "Continue in terminal", "Delete":
        talk.choose_from_menu(action)
    assert len(questions) == 2 and talk.session["backgroundTasks"] == 1


@pytest.mark.intercepts
def test_a_draft_that_was_sent_as_the_page_was_left_is_gone_and_the_same_words_run_again(talk):
    talk.page.route("**/messages", lambda route: route.fetch(), times=1)
    browser.send(talk.page, "Once")
    eventually(lambda: talk.page.wait_for_timeout(20) or talk.model.requests and "Once" in talk.context)
    talk.open()
    expect(talk.box).to_be_empty()
    talk.send("Once")
    expect(talk.page.locator(".bubble")).to_have_text(["Once", "Once"])


@pytest.mark.parametrize("content", [b"", b"not a database" * 100], ids=["empty", "garbage"])
def test_a_damaged_database_is_named_with_the_next_step_and_left_alone(server, client, content):
    server.stop()
    state = server.home / ".ils/state.db"
    state.write_bytes(content)
    started = server.run("serve", "--port=0")
    assert started.returncode == 1 and "state.db is damaged" in started.stderr and "backup" in started.stderr
    assert state.read_bytes() == content


def test_nothing_is_acknowledged_once_the_database_is_deleted_and_what_it_held_is_rescued(server, client, session):
    (server.home / ".ils/state.db").unlink()
    assert "state.db is missing" in server.run("token", "create", "Late").stderr
    for call in (
        ("POST", f"/sessions/{session}/messages", {"prompt": "Hi"}),
        ("PUT", f"/sessions/{session}", {"name": "A"}),
    ):
        answer = refusal(client, *call)
        assert answer.startswith("503") and "state.db.rescued" in json.loads(answer[4:])["reason"]
    server.stop()
    assert "state.db.rescued" in server.run("serve", "--port=0").stderr
    (server.home / ".ils/state.db.rescued").rename(server.home / ".ils/state.db")
    server.start()
    assert client.call("GET", f"/sessions/{session}")["id"] == session


def test_two_tabs_share_one_draft(talk):
    other = talk.page.context.new_page()
    other.goto(talk.page.url)
    box = other.get_by_role("textbox", name="Message", exact=True)
    talk.box.fill("A long draft")
    expect(box).to_have_value("A long draft")
    box.fill("A long draft, finished")
    other.get_by_role("button", name="Send").tap()
    expect(talk.page.locator(".bubble")).to_have_text("A long draft, finished")
    expect(talk.box).to_be_empty()


@pytest.mark.intercepts
def test_a_stop_that_gets_no_answer_leaves_the_queued_text_in_the_box_once(talk):
    page = talk.page
    talk.send("Hold", [text("First half. ", then="Second half.")])
    expect(page.locator(".reply")).to_have_text("First half.")
    talk.send("Precious")
    expect(page.locator(".pending")).to_contain_text("Precious")
    held = []
    page.route("**/chat/cancel/*", lambda route: held.append(route), times=2)
    for _ in range(2):
        talk.button("Stop").tap()
        expect(talk.box).to_have_value("Precious")
    talk.button("Stop").evaluate("(stop) => [stop.click(), stop.click()]")
    expect(page.locator(".pending")).to_have_count(0)
    expect(talk.button("Stop")).to_be_hidden()
    expect(talk.box).to_have_value("Precious")
    for route in held:
        route.abort()


@pytest.mark.intercepts
@pytest.mark.parametrize("second", ["Edit", "Stop"])
def test_an_edit_that_a_second_tap_overtakes_leaves_the_queued_text_in_the_box(talk, second):
    page, held = talk.page, []
    talk.send("Hold", [text("First half. ", then="Second half.")])
    expect(page.locator(".reply")).to_have_text("First half.")
    talk.send("Precious")
    page.route("**/unqueue", lambda route: route.continue_() if held else held.append(route))
    talk.button("Edit").tap()
    eventually(lambda: page.wait_for_timeout(20) or held)
    with page.expect_event("requestfinished", lambda request: "/unqueue" in request.url or "/cancel/" in request.url):
        talk.button(second).tap()
    expect(page.locator(".pending")).to_have_count(0)
    held[0].continue_()
    expect(page.get_by_text("no longer queued")).to_be_visible()
    expect(talk.box).to_have_value("Precious")


def test_a_refusal_at_a_limit_leaves_nothing(sandbox):
    sandbox.configure(maxProcesses=1)
    sandbox.start()
    client, new = sandbox.client(), {"path": str(sandbox.project), "trust": True}
    session = client.call("POST", "/sessions", new)["id"]
    next(event for event in client.chat(session, "Hold") if event["type"] == "streamEvent")
    with pytest.raises(RuntimeError, match="503"):
        client.call("POST", "/chat/stream", new | {"prompt": "One more"})
    assert client.call("GET", "/sessions")["total"] == 1
    for number in range(100):
        client.call("POST", f"/sessions/{session}/messages", {"prompt": f"Queued {number}"})
    with pytest.raises(RuntimeError, match="100 queued"):
        client.call("POST", f"/sessions/{session}/messages", {"prompt": "One more"})
