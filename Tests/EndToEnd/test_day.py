"""Home, and what a chat offers beside its messages."""

import json
import signal

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.checkout import Checkout
from sandbox.home import ROOT
from sandbox.model import text, tool
from sandbox.waiting import eventually

FORM = {
    "type": "object",
    "required": ["seats"],
    "properties": {
        "seats": {"type": "integer", "title": "<b>Seats", "maximum": 9},
        "note": {"type": "string"},
        "side": {"type": "string", "oneOf": [{"const": "w", "title": "Window"}]},
    },
}


def test_home_says_what_needs_the_user_and_starts_a_task(phone, scripted, repository):
    server, client, _ = scripted
    done, busy, asking = (repository({"a": "a\n"}) for _ in range(3))
    done.turn("echo b >> a", [text("The **total** is right.")], prompt="Finish")
    busy.expect("Work", [tool("Read", file_path=str(busy.folder / "a"))], [text("So ", then="far.")])
    asking.expect("Ask", [tool("Bash", command="touch made")])
    for work, prompt in (busy, "Work"), (asking, "Ask"):
        work.call("POST", "/messages", {"prompt": prompt})
    browser.sign_in(phone, client.token)
    phone.goto(server.url)
    attention = phone.locator("[data-region=attention]")
    expect(attention.locator(".section-title")).to_have_text(["Waiting for you", "Unread", "Working"])
    expect(attention.locator(".news")).to_have_text(["The total is right.", "Read: a"])
    expect(attention).to_contain_text("1 file, +1")
    expect(phone).to_have_title("(2) Home · ILS")

    attention.get_by_role("link", name="Finish").click()
    eventually(lambda: "isUnread" not in done.session)
    phone.get_by_role("link", name="Next: Ask").click()
    phone.get_by_role("textbox", name="Message", exact=True).fill("Use another name")
    phone.get_by_role("button", name="Deny and say this").click()
    expect(phone.locator(".tool.denied")).to_contain_text("Use another name")
    expect(phone.get_by_role("textbox", name="Message", exact=True)).to_be_empty()

    phone.goto(server.url)
    phone.get_by_label("New task").fill("A new task")
    phone.get_by_label("Project").select_option(str(done.folder))
    phone.get_by_label("Worktree").check()
    phone.get_by_role("button", name="Start").click()
    expect(phone.locator(".reply")).to_have_text("Hello from the mock.")
    expect(phone.get_by_role("textbox", name="Message", exact=True)).to_be_empty()
    made = client.call("GET", f"/sessions/{phone.url.split('/')[-1]}")
    assert (made["isInWorktree"], made["projectId"]) == (True, done.session["projectId"])

    phone.goto(f"{server.url}/sessions?select=true")
    for name in "Finish", "A new task":
        phone.get_by_role("checkbox", name=name).check()
    phone.get_by_role("button", name="Archive").click()
    expect(phone.locator("a.card")).to_have_count(2)


def test_steps_fold_a_path_opens_and_the_conversation_can_be_asked_about(talk):
    page, notes = talk.page, talk.folder / "docs/notes.md"
    notes.parent.mkdir()
    notes.write_text("Remember the walrus.\n")
    steps = [tool("Read", file_path=str(notes)), tool("Bash", command="ls"), tool("Bash", command="pwd")]
    talk.send("Look", steps, [text("See `docs/notes.md:1`. $$a*b + c*d \\\\ \\{x\\}$$ **注意：**保存")])
    talk.expect_end("$$a*b + c*d \\\\ \\{x\\}$$")
    expect(page.locator(".reply strong")).to_contain_text("注意：")
    expect(page.locator(".tool").first).to_be_hidden()
    page.get_by_text("1 read, 2 commands").click()
    expect(page.locator(".tool").first).to_be_visible()

    talk.choose_from_menu("Ask a side question")
    talk.model.script["Which animal"] = [[text("A **walrus**.")]]
    page.get_by_label("Question").and_(page.locator("textarea")).fill("Which animal?")
    talk.button("Ask").click()
    expect(page.locator("#aside strong")).to_have_text("walrus")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="of context").click()
    expect(page.locator("#sheet")).to_contain_text("Free space")
    talk.button("Compact").click()
    expect(page.get_by_text("Conversation compacted")).to_be_visible()
    assert "Which animal" not in json.dumps(talk.client.call("GET", f"/sessions/{talk.id}/messages"))

    found = lambda session: talk.client.call("GET", f"/search?q=notes&sessionId={session}")["total"]  # noqa: E731
    assert eventually(lambda: found(talk.id)) and not found("00000000-0000-4000-8000-000000000000")
    page.get_by_role("link", name="docs/notes.md:1").click()
    expect(page.get_by_text("Remember the walrus.")).to_be_visible()


def test_a_servers_question_is_a_form_and_hooks_are_heard(phone, sandbox):
    questions = [
        {"message": "Book a table", "requestedSchema": FORM},
        {"mode": "url", "message": "Pay", "url": "https://pay.example/1", "elicitationId": "1"},
    ]
    booking = {"command": "python3", "args": [str(ROOT / "Tools/sandbox/mcp_server.py")]}
    servers = {"mcpServers": {"booking": {**booking, "env": {"QUESTIONS": json.dumps(questions)}}}}
    (sandbox.home / ".claude.json").write_text(json.dumps(servers))
    stop = """[ -e once ] || { touch once; echo Run the tests >&2; exit 2; }; echo '{"systemMessage": "Tidied"}'"""
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": stop}]}]}
    settings = {"permissions": {"allow": ["mcp__booking"]}, "hooks": hooks}
    (sandbox.make_folder(".claude") / "settings.json").write_text(json.dumps(settings))
    sandbox.start()
    work = Checkout(sandbox, sandbox.client(), sandbox.project)
    work.expect("Book", [tool("mcp__booking__ask")])
    work.call("POST", "/messages", {"prompt": "Book"})
    eventually(lambda: work.session["status"] == "waiting")
    sandbox.stop(signal.SIGKILL)
    sandbox.start()

    browser.sign_in(phone, work.client.token)
    phone.goto(f"{sandbox.url}/sessions/{work.id}")
    card = phone.locator(".approval")
    card.get_by_role("textbox", name="<b>Seats").fill("12")
    card.get_by_label("Window").check()
    card.get_by_role("button", name="Send").click()
    expect(phone.locator("#toast")).to_have_text("“<b>Seats” takes at most 9.")
    expect(card).not_to_have_attribute("inert", "")
    card.get_by_role("textbox", name="<b>Seats").fill("2")
    card.get_by_role("button", name="Send").click()
    expect(card.get_by_role("link", name="Open pay.example")).to_be_visible()
    card.get_by_role("button", name="Decline").click()
    for _ in ("live", "after a reload"):
        expect(phone.locator(".notice.neutral")).to_have_text(["Stop hook says: Run the tests", "Stop says: Tidied"])
        eventually(lambda: work.session["status"] == "idle")
        phone.reload()
    answers = [{"action": "accept", "content": {"seats": 2, "side": "w"}}, {"action": "decline"}]
    assert json.loads(phone.locator(".output pre").first.text_content()) == answers


def test_a_file_is_edited_as_it_was_saved_and_the_edit_is_undone(talk):
    page, client, script = talk.page, talk.client, talk.folder / "run.sh"
    original = b"\xef\xbb\xbfone\r\ntwo\r\n"
    script.write_bytes(original)
    script.chmod(0o750)
    talk.choose_from_menu("Files")
    page.get_by_role("link", name="run.sh").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("textbox", name="Text").fill("one\né\n")
    talk.button("Save changes").click()
    expect(page.get_by_role("link", name="Edit")).to_be_visible()
    assert (script.read_bytes(), script.stat().st_mode & 0o777) == (original.replace(b"two", "é".encode()), 0o750)

    address = f"/system/files/text?path={script}"
    opened, change = client.call("GET", address), client.call("GET", "/config/history")["items"][0]
    client.call("POST", f"/config/history/{change['id']}/restore", {})
    assert script.read_bytes() == original
    with pytest.raises(RuntimeError, match="409"):
        client.call("PUT", address, {"text": "stale", "revision": opened["revision"]})
    for name, content in {"binary": b"\0", "huge": b"x" * 300_000, "latin": b"\xe9", ".env": b"KEY=secret"}.items():
        (talk.folder / name).write_bytes(content)
        with pytest.raises(RuntimeError, match="cannot be edited"):
            client.call("PUT", f"/system/files/text?path={talk.folder / name}", {"text": "", "revision": ""})


def test_a_file_is_found_by_name_unless_it_is_secret(talk):
    for name in "src/cart/Total.swift", "total/other.txt", "node_modules/total.js", ".gnupg/total", "docs/total.md":
        (talk.folder / name).parent.mkdir(parents=True)
        (talk.folder / name).write_text("x")
    (talk.folder / "loop").symlink_to(talk.folder)
    talk.open(f"/projects/{talk.session['projectId']}")
    talk.page.get_by_role("link", name="Files").click()
    talk.page.get_by_role("searchbox", name="Find a file by name").fill("total")
    expect(talk.page.locator(".file-rows a")).to_contain_text(["docs/total.md", "src/cart/Total.swift"])
    expect(talk.page.locator(".file-rows a")).to_have_count(2)
    found = talk.client.call("GET", f"/system/files/search?path={talk.folder}&q=cart+tot")["items"]
    assert [file["name"] for file in found] == ["src/cart/Total.swift"]
