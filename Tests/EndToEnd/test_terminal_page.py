"""The terminal page in Chromium, with real tmux, vim, sshd and Claude Code."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from bench.timing import wait_until
from conftest import watched
from sandbox import browser
from sandbox.external_terminal import skip_onboarding
from sandbox.home import CLAUDE, TESTED_BUILD, Sandbox
from sandbox.model import text
from sandbox.sshd import SSHServer
from sandbox.terminal import PROMPT, Terminal, terminals_in

LEFT_EDGE_OF_LAST_CHARACTER = """(row) => {
  const range = new Range();
  range.selectNodeContents(row.lastChild);
  range.setStart(row.lastChild, row.lastChild.length - 1);
  return range.getBoundingClientRect().left;
}"""


@pytest.fixture(scope="module")
def box():
    with Sandbox(TESTED_BUILD) as box, terminals_in(box):
        skip_onboarding(box)
        box.environment["CLAUDE_CODE_NO_FLICKER"] = "1"
        box.start()
        yield box


@pytest.fixture
def client(box):
    client = box.client()
    yield client
    for terminal in client.call("GET", "/terminals")["items"]:
        client.call("DELETE", f"/terminals/{terminal['id']}")


class Screen:
    def __init__(self, page, box, client):
        self.page, self.box, self.client = page, box, client
        self.rows = page.locator("#rows")
        browser.sign_in(page, client.token)
        page.on("dialog", lambda dialog: dialog.accept())

    def open(self):
        self.page.goto(f"{self.box.url}/terminals")
        self.button("New terminal").click()
        self.shows(PROMPT)

    @property
    def terminal(self):
        return Terminal(self.client, {"id": self.page.url.split("/")[-1]})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        self.button("Terminal actions").click()
        self.button(name).click()

    def enter(self, line):
        self.page.keyboard.insert_text(line)
        self.page.keyboard.press("Enter")

    def shows(self, words):
        expect(self.rows).to_contain_text(words)

    def row(self, line):
        return self.rows.locator("> div").filter(has_text=re.compile(f"^{line} *$"))

    def drag_finger(self, pixels):
        session = self.page.context.new_cdp_session(self.page)
        for step in range(11):
            point = {"x": 200, "y": 150 + pixels * step / 10}
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture
def screen(phone, box, client):
    return Screen(phone, box, client)


def test_a_phone_paints_types_with_the_extra_keys_and_edits_in_vim(screen, phone, box):
    screen.open()
    screen.enter(
        r"clear; printf '\033[31mred \033[38;5;21mcube \033[48;2;1;2;3mtrue\033[0m <b>\n日本😀e\314\201|\n1234567|\n'"
    )
    expect(screen.row("red cube true <b>")).to_be_visible()
    expect(screen.rows.get_by_text("red", exact=True)).to_have_css("color", "rgb(239, 83, 80)")
    expect(screen.rows.get_by_text("cube", exact=True)).to_have_css("color", "rgb(0, 0, 255)")
    expect(screen.rows.get_by_text("true", exact=True)).to_have_css("background-color", "rgb(1, 2, 3)")
    wide, plain = (screen.row(line).evaluate(LEFT_EDGE_OF_LAST_CHARACTER) for line in (r"日本.*\|", r"1234567\|"))
    assert abs(wide - plain) < 1

    path = "/wraps" * 12
    screen.enter(f"clear; echo See http''://localhost:5173{path}.")
    screen.rows.get_by_role("link").tap()
    expect(phone).to_have_url(f"{box.url}/preview?session=&port=5173&path={path.replace('/', '%2F')}")
    phone.go_back()
    expect(screen.rows.get_by_role("link")).to_be_visible()

    screen.enter("clear; echo sleep''ing; sleep 600")
    screen.shows("sleeping")
    screen.button("Control").tap()
    expect(screen.button("Control")).to_have_attribute("aria-pressed", "true")
    phone.keyboard.insert_text("c")
    expect(screen.button("Control")).to_have_attribute("aria-pressed", "false")
    screen.shows(PROMPT)
    screen.button("Up arrow").tap()
    screen.shows("sleep 600")
    screen.button("Alt").tap()
    phone.keyboard.type("b1")
    screen.shows("sleep 1600")
    phone.keyboard.press("Control+e")
    phone.keyboard.press("Control+u")

    screen.enter("vim -u NONE -N note.txt")
    screen.shows('"note.txt"')
    phone.keyboard.type("ionex")
    phone.keyboard.press("Backspace")
    composer = phone.context.new_cdp_session(phone)
    composer.send("Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
    composer.send("Input.insertText", {"text": "日本"})
    screen.button("Home").tap()
    screen.button("Right arrow").tap()
    screen.button("Pipe").tap()
    screen.button("Escape").tap()
    screen.enter(":wq")
    screen.shows(PROMPT)
    assert (box.home / "note.txt").read_text() == "o|ne日本\n"


def test_a_phone_resizes_scrolls_back_reconnects_and_sees_the_end(screen, phone, box):
    screen.open()
    rows = screen.terminal.wait(lambda shown: shown["cols"] < 80)["rows"]
    phone.set_viewport_size({"width": 393, "height": 400})
    screen.terminal.wait(lambda shown: shown["rows"] < rows - 10)
    screen.enter("clear; seq 1000")
    expect(screen.row("1000")).to_be_in_viewport()
    screen.drag_finger(120)
    expect(phone.locator("#scrollback").get_by_text("900", exact=True)).to_be_attached()
    phone.locator("#terminal-view").evaluate("(view) => view.scrollTop = 0")
    expect(phone.locator("#scrollback").get_by_text("3", exact=True)).to_be_in_viewport()
    screen.button("Go to the end").tap()
    expect(screen.row("1000")).to_be_in_viewport()

    box.stop()
    expect(phone.locator("#terminal-link")).to_have_text("Reconnecting…")
    box.start()
    expect(phone.locator("#terminal-link")).to_be_hidden()
    screen.choose("Paste")
    phone.get_by_label("Paste your text here").fill("echo pasted-$((1 + 1))")
    screen.button("Send to the terminal").tap()
    screen.shows("echo pasted")
    phone.keyboard.press("Enter")
    screen.shows("pasted-2")

    screen.button("New terminal here").tap()
    expect(phone.get_by_role("link", name="~ 2")).to_have_attribute("aria-current", "page")
    screen.shows(PROMPT)
    screen.enter("exit 7")
    expect(phone.locator("#terminal-ending")).to_contain_text("exited with status 7")
    phone.locator("#terminal-ending").get_by_role("button", name="Close").tap()
    screen.shows("pasted-2")
    screen.client.call("DELETE", screen.terminal.path)
    expect(phone.locator("#terminal-ending")).to_contain_text("has been closed")


def test_a_selection_holds_still_and_is_copied_and_pasted_with_the_keyboard(chromium, box, client):
    with watched(browser.desktop(chromium)) as page:
        screen = Screen(page, box, client)
        screen.open()
        screen.enter("clear; echo chosen")
        screen.row("chosen").dblclick(position={"x": 10, "y": 5})
        screen.terminal.run("echo replaced")
        page.keyboard.press("Control+c")
        screen.shows("replaced")
        page.keyboard.press("Control+Shift+V")
        screen.shows(f"{PROMPT} chosen")
        screen.choose("Copy the screen")
        expect(screen.button("Copied")).to_be_visible()


def test_typing_goes_on_after_the_menu_and_a_narrow_sign_is_text_that_copies_as_it_came(chromium, box, client):
    with watched(browser.desktop(chromium)) as page:
        screen = Screen(page, box, client)
        screen.open()
        screen.choose("Larger text")
        screen.enter(r"clear; printf 'a\342\217\272b\n'")
        screen.row("a⏺\ufe0eb").evaluate("(row) => getSelection().selectAllChildren(row)")
        page.keyboard.press("Control+c")
        page.keyboard.press("Control+Shift+V")
        screen.terminal.shows(f"{PROMPT} a⏺b")


def test_a_session_goes_on_in_claude_codes_own_interface(screen, phone, box, client):
    box.model.script = {"Count": [[text("\n\n".join(f"Line {number}." for number in range(1, 61)))]]}
    session = client.call(
        "POST", "/sessions", {"path": str(box.project), "trust": True, "permissionMode": "acceptEdits"}
    )["id"]
    list(client.chat(session, "Count for me"))
    phone.goto(f"{box.url}/sessions/{session}")
    screen.button("Session actions").tap()
    phone.get_by_role("link", name="Open in ILS terminal").tap()
    screen.button("Resume in Claude Code").tap()
    screen.shows("Line 60.")
    screen.shows("accept edits on")
    screen.terminal.wait(lambda shown: shown["wantsMouse"] and shown["cols"] < 80)
    wait_until("the terminal's hold", lambda: client.call("GET", f"/sessions/{session}").get("isLive"))
    assert f"/terminals/{client.call('POST', '/terminals', {'sessionId': session})['id']}" == screen.terminal.path
    with pytest.raises(RuntimeError, match="SESSION_LIVE"):
        list(client.chat(session, "From the chat"))
    screen.drag_finger(300)
    expect(screen.rows).not_to_contain_text("Line 60.")
    phone.keyboard.type("Greet me")
    screen.shows("Greet me")
    phone.keyboard.press("Enter")
    screen.shows("Hello from the mock.")
    assert "Count for me" in json.dumps(box.model.requests[-1]["messages"])
    phone.keyboard.type("/exit")
    screen.shows("/exit")
    phone.keyboard.press("Enter")
    phone.get_by_role("link", name="Chat", exact=True).tap()
    expect(phone.get_by_text("Hello from the mock.")).to_be_visible()


@pytest.mark.skipif(sys.platform != "linux", reason="The test sshd needs Linux.")
@pytest.mark.intercepts
def test_a_phone_logs_in_to_another_host_and_stops_at_a_changed_key(screen, phone, box):
    programs = box.make_folder("bin")
    (programs / "claude").symlink_to(CLAUDE)
    with SSHServer(home=box.make_folder("remote"), environment={"PATH": f"{programs}:/usr/bin:/bin"}) as sshd:
        phone.goto(f"{box.url}/terminals/connect")
        for label, value in [("Host", "127.0.0.1"), ("Port", str(sshd.port)), ("User name", sshd.user)]:
            phone.get_by_label(label, exact=True).fill(value)
        phone.get_by_label("Password", exact=True).fill("wrong")
        screen.button("Connect").tap()
        expect(phone.get_by_role("dialog")).to_contain_text(sshd.fingerprint)
        screen.button("Trust and connect").tap()
        expect(phone.locator("#login-problem")).to_be_visible()
        phone.get_by_label("Log in with").select_option("An SSH key")
        key_file = {"name": "id", "mimeType": "text/plain", "buffer": sshd.key.replace("\n", "\r\n").encode("utf-16")}
        phone.get_by_label("Or choose its file").set_input_files(key_file)
        expect(phone.get_by_label("Private key")).to_have_value(sshd.key)
        refusal = {"success": False, "code": "CONFLICT", "reason": "No room."}
        phone.route("**/api/v1/terminals", lambda route: route.fulfill(status=409, json=refusal), times=1)
        screen.button("Connect").tap()
        expect(phone.locator("#login-problem")).to_have_text("No room.")
        assert screen.client.call("GET", "/ssh/logins")["items"] == []
        screen.button("Connect").tap()
        screen.shows(PROMPT)
        screen.enter("echo I am $(whoami)")
        screen.shows(f"I am {sshd.user}")

        sshd.kill()
        expect(phone.locator("#terminal-ending")).to_be_visible()
        sshd.change_host_key()
        sshd.start()
        phone.get_by_role("link", name="Reconnect").tap()
        expect(phone.get_by_label("Port", exact=True)).to_have_value(str(sshd.port))
        phone.goto(f"{box.url}/terminals")
        phone.get_by_role("link", name="Connect", exact=True).tap()
        expect(phone.get_by_label("Port", exact=True)).to_have_value(str(sshd.port))
        phone.get_by_label("Private key").fill(sshd.key)
        screen.button("Connect").tap()
        expect(phone.get_by_role("dialog")).to_contain_text("key has changed")
        phone.get_by_role("link", name="Saved hosts").tap()
        screen.button("Forget key").tap()
        expect(screen.button("Forget key")).to_have_count(0)
