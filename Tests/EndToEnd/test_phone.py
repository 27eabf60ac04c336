"""The web app, as someone with a phone uses it."""

import json
import re
import signal

from playwright.sync_api import expect

from sandbox import browser
from sandbox.browser import send
from sandbox.model import text, tool
from talk import HELLO


def button(page, name):
    return page.get_by_role("button", name=name)


def expect_replies(page, *replies):
    expect(page.locator(".reply")).to_have_text(list(replies))


def choose_from_menu(page, name):
    button(page, "Session actions").tap()
    page.locator(".menu").get_by_text(name).tap()


def test_pair_chat_approve_reload_cancel_fork_and_restart(phone, server):
    server.model.script["story"] = [[text("Once upon a time. " * 200, delay=0.1)]]
    phone.goto(re.search(r"\S+/pair#\w+", server.printed)[0])
    button(phone, "Pair").tap()
    expect(phone.get_by_text("No sessions yet")).to_be_visible()

    phone.get_by_role("main").get_by_role("link", name="New session").tap()
    button(phone, "code").tap()
    button(phone, "app").tap()
    button(phone, "Start session").tap()
    button(phone, "Trust and start").tap()
    expect(button(phone, "Send")).to_be_disabled()

    send(phone, "Write a note")
    expect(phone.get_by_role("form", name="Claude wants to write a file")).to_contain_text("Written by the tool.")
    assert not (server.project / "note.txt").exists()
    phone.reload()
    button(phone, "Allow").tap()
    expect(phone.locator(".reply strong")).to_have_text("settled")
    assert (server.project / "note.txt").read_text() == "Written by the tool.\n"

    send(phone, "Hold on")
    expect_replies(phone, "That is settled.", "First half.")
    phone.reload()
    expect_replies(phone, "That is settled.", "First half.")
    server.model.released.set()
    expect_replies(phone, "That is settled.", "First half. Second half.")
    expect(button(phone, "Stop")).to_be_hidden()

    send(phone, "Tell a story")
    expect(phone.get_by_text("Once upon a time.")).to_be_visible()
    send(phone, "Never mind")
    expect(phone.get_by_text("Queued")).to_be_visible()
    button(phone, "Stop").tap()
    expect(phone.get_by_text("Stopped")).to_be_visible()
    expect(phone.get_by_role("textbox", name="Message")).to_have_value("Never mind")
    history = phone.locator(".reply").all_inner_texts()
    assert history[-1].startswith("Once upon a time.")

    choose_from_menu(phone, "Fork")
    button(phone, "Create fork").tap()
    expect(phone.get_by_role("heading", name="Write a note (fork)")).to_be_visible()
    expect_replies(phone, *history)
    send(phone, "In the fork")
    expect_replies(phone, *history, HELLO)

    server.stop()
    expect(phone.get_by_text("Not connected")).to_be_visible()
    server.start()
    expect(phone.get_by_text("Not connected")).to_be_hidden()
    send(phone, "After the restart")
    expect_replies(phone, *history, HELLO, HELLO)
    context = json.dumps(server.model.requests[-1]["messages"])
    assert all(prompt in context for prompt in ["Write a note", "Tell a story", "In the fork", "After the restart"])


def test_reloading_again_and_again_in_a_fast_reply_shows_each_word_once(chat, server):
    words = " ".join(f"w{number}" for number in range(900))
    server.model.script["Count"] = [[text(words, delay=0.01)]]
    send(chat, "Count")
    expect(chat.locator(".reply")).to_contain_text("w1 ")
    for _ in range(8):
        chat.reload()
        for _ in range(5):
            (shown,) = chat.locator(".reply").all_inner_texts()
            assert words.startswith(shown.strip())
    expect_replies(chat, words)


def test_deny_with_a_reason_and_always_allow(chat, server):
    send(chat, "Write a note")
    chat.get_by_role("textbox", name="Reason").fill("Not today")
    chat.keyboard.press("Enter")
    button(chat, "Deny").tap()
    expect(chat.locator(".tool")).to_contain_text("Not today")
    expect(button(chat, "Stop")).to_be_hidden()
    assert not (server.project / "note.txt").exists()
    send(chat, "Write it now")
    button(chat, "don’t ask again").tap()
    expect(chat.locator("#composer")).to_contain_text("Accept file edits")


def test_a_double_tap_does_not_approve_the_next_card(chat, server):
    server.model.script["Twice"] = [[tool("Bash", command=f"python3 -c 'print({n})'")] for n in (1, 2)]
    send(chat, "Twice")
    # At the moment that each card appears, see what a tap on its Allow button would hit.
    chat.evaluate("""new MutationObserver(() => {
      const allow = document.querySelector("[data-decision=allow]:not([data-seen])");
      if (!allow) return;
      allow.dataset.seen = "";
      (window.reach ??= []).push(getComputedStyle(allow).pointerEvents);
    }).observe(document.body, {childList: true, subtree: true})""")
    button(chat, "Allow").tap()
    expect(chat.locator(".approval")).to_contain_text("print(2)")
    assert chat.evaluate("window.reach.at(-1)") == "none"


def test_a_question_is_a_form_whose_answers_reach_claude(chat, server):
    options = [{"label": colour, "description": "A colour"} for colour in ("Red", "Blue")]
    question = {"question": "Which?", "header": "Colour", "multiSelect": True, "options": options}
    server.model.script["Ask"] = [[tool("AskUserQuestion", questions=[question])]]
    send(chat, "Ask")
    button(chat, "Answer").tap()
    expect(chat.get_by_role("alert")).to_contain_text("Choose or type an answer")
    chat.get_by_role("checkbox", name="Blue").check()
    chat.get_by_role("textbox", name="Another answer").fill("Teal")
    button(chat, "Answer").tap()
    expect(chat.locator(".tool")).to_contain_text("Blue, Teal")


def test_after_ctrl_c_the_page_says_so_and_offers_the_undelivered_message(chat, server):
    send(chat, "Hold on")
    expect_replies(chat, "First half.")
    send(chat, "Behind it")
    expect(chat.get_by_text("Queued")).to_be_visible()
    server.stop(signal.SIGINT)
    expect(button(chat, "Try now")).to_be_visible()
    expect(chat.locator(".activity")).to_be_hidden()
    button(chat, "Commands").tap()
    toast = chat.locator("#toast")
    expect(toast).to_contain_text("cannot be reached")
    banner = chat.locator("#offline").bounding_box()
    assert toast.bounding_box()["y"] >= banner["y"] + banner["height"]
    server.start()
    chat.evaluate("dispatchEvent(new Event('online'))")
    expect(chat.locator("#offline")).to_be_hidden()
    assert toast.text_content() == ""
    expect(chat.locator(".notice").last).to_contain_text("Interrupted")
    server.model.released.set()
    button(chat, "Retry").last.tap()
    expect(chat.locator(".reply").last).to_have_text(HELLO)
    expect(chat.locator(".bubble")).to_have_text(["Hold on", "Behind it"])


def test_rename_delete_and_restore(chat, client, session):
    choose_from_menu(chat, "Rename")
    chat.get_by_role("textbox", name="Name").fill("Renamed")
    button(chat, "Rename").tap()
    expect(chat.get_by_role("heading", name="Renamed")).to_be_visible()
    choose_from_menu(chat, "Session settings")
    chat.get_by_text("More options").tap()
    chat.get_by_label("Budget").fill("lots")
    button(chat, "Save").tap()
    expect(chat.get_by_role("alert").first).to_contain_text("number of dollars")
    chat.get_by_label("Budget").fill("2,50")
    button(chat, "Save").tap()
    expect(chat.get_by_role("heading", name="Renamed")).to_be_visible()
    assert client.call("GET", f"/sessions/{session}")["maxBudgetUSD"] == 2.5

    choose_from_menu(chat, "Session settings")
    chat.get_by_label("Budget").fill("")
    button(chat, "Save").tap()
    choose_from_menu(chat, "Delete")
    expect(chat.get_by_text("No sessions yet")).to_be_visible()
    button(chat, "More").tap()
    chat.get_by_role("link", name="Trash").tap()
    button(chat, "Restore").tap()
    expect(chat.get_by_role("heading", name="Renamed")).to_be_visible()
    assert "maxBudgetUSD" not in client.call("GET", f"/sessions/{session}")


def test_home_and_the_drawer_follow_the_sessions_live(phone, server, client, session):
    browser.pair(phone, server)
    client.call("POST", f"/sessions/{session}/messages", {"prompt": "Write a note"})
    expect(phone.locator(".inbox-entry").get_by_role("link", name="Write a note")).to_be_visible()
    expect(phone.get_by_role("navigation")).to_be_hidden()
    button(phone, "Menu").tap()
    expect(phone.get_by_role("navigation")).to_contain_text("Connected")
    phone.get_by_role("navigation").get_by_role("link", name="Write a note").tap()
    expect(button(phone, "Allow")).to_be_visible()


def test_a_revoked_browser_is_sent_back_to_pairing(chat, client):
    (device,) = client.call("GET", "/devices")["items"]
    client.call("DELETE", f"/devices/{device['id']}")
    expect(button(chat, "Pair")).to_be_visible()


def test_the_page_says_what_to_do_without_a_login(phone, sandbox):
    del sandbox.environment["ANTHROPIC_API_KEY"]
    sandbox.start()
    browser.pair(phone, sandbox)
    expect(phone.get_by_role("alert").first).to_contain_text("claude auth login")


def test_markup_from_users_models_and_folders_stays_text(phone, server, client):
    markup = '<img src=x onerror="window.hit=1">'
    reply = f"{markup} [link](javascript:window.hit=1) ![picture](/health)"
    server.model.script["img"] = [[text(reply), tool("Bash", command=f"python3 -c '{markup}'")]]
    session = client.call(
        "POST", "/sessions", {"name": markup, "path": str(server.make_folder(markup)), "trust": True}
    )["id"]
    browser.pair(phone, server)
    phone.set_viewport_size({"width": 320, "height": 600})
    phone.goto(f"{server.url}/sessions/{session}")
    send(phone, markup)
    expect(phone.locator(".approval")).to_contain_text(markup)
    expect_replies(phone, f"{markup} link picture")
    for path in f"/sessions/{session}", f"/sessions/{session}/settings", "/", "/sessions", "/sessions/new":
        phone.goto(server.url + path)
        assert phone.locator("img, .reply a").count() == 0
        assert phone.evaluate("[...document.querySelectorAll('.scroller')].every(e => e.scrollWidth <= 320)")


def test_on_a_desktop_enter_sends_but_not_while_composing(chromium, server, session):
    page = browser.desktop(chromium)
    browser.pair(page, server)
    page.get_by_role("navigation").locator(f"[href$='{session}']").click()
    box = page.get_by_role("textbox", name="Message")
    box.fill("One")
    # In Safari's order.
    box.dispatch_event("compositionstart")
    box.dispatch_event("compositionend")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    box.press("Shift+Enter")
    box.press_sequentially("Two")
    box.press("Enter")
    expect(page.locator(".bubble")).to_have_text("One\nTwo")
    page.context.close()


def test_an_undelivered_message_can_be_taken_back_into_the_box(chat, server):
    send(chat, "Hold on")
    expect_replies(chat, "First half.")
    expect(chat).to_have_title("Hold on · ILS")
    send(chat, "Behind it")
    expect(chat.get_by_text("Queued")).to_be_visible()
    server.stop(signal.SIGINT)
    server.start()
    button(chat, "Take back").tap()
    expect(chat.get_by_role("textbox", name="Message")).to_have_value("Behind it")
    expect(chat.locator(".bubble")).to_have_text(["Hold on"])


def test_show_earlier_keeps_the_readers_place(chat, client, session):
    for number in range(60):
        list(client.chat(session, f"Number {number}."))
    chat.reload()
    expect(chat.get_by_text("Number 59.")).to_be_in_viewport()
    chat.get_by_role("link", name="Show earlier").tap()
    expect(chat.locator(".bubble")).to_have_count(60)
    expect(chat.get_by_text("Number 10.")).to_be_in_viewport()
    button(chat, "Jump to the end").tap()
    expect(chat.get_by_text("Number 59.")).to_be_in_viewport()


def test_a_second_tap_on_a_slow_form_sends_nothing(phone, server, client):
    browser.pair(phone, server)
    hidden = server.make_folder(".hidden")
    phone.goto(f"{server.url}/sessions/new")
    expect(button(phone, ".hidden")).to_be_hidden()
    client.call("POST", "/trusted-folders", {"path": str(hidden)})
    phone.get_by_role("textbox", name="Folder").fill("~/.")
    button(phone, ".hidden").tap()
    # Playwright would wait for the next page between two taps of its own.
    seen = button(phone, "Start session").evaluate("""(start) => {
      const sent = [];
      addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
      start.click();
      start.click();
      return [sent, start.form.ariaBusy];
    }""")
    assert seen == [[True, False], "true"]
    expect(button(phone, "Send")).to_be_visible()
    assert client.call("GET", "/sessions")["total"] == 1


def test_while_the_server_is_away_no_tap_ends_on_the_browsers_error_page(phone, server):
    browser.pair(phone, server)
    phone.wait_for_function("() => navigator.serviceWorker.controller")
    phone.goto(f"{server.url}/sessions/new")
    plain = phone.context.new_page()
    # As over plain HTTP.
    plain.add_init_script("delete Navigator.prototype.serviceWorker")
    plain.goto(server.url)
    server.stop()
    for page, control in (
        (phone, button(phone, "Start session")),
        (plain, plain.get_by_role("link", name="Edit Settings")),
    ):
        expect(page.locator("#connection")).to_have_text("Reconnecting")
        control.tap()
        expect(page.locator("#toast")).to_contain_text("cannot be reached")
    button(phone, "Menu").tap()
    phone.get_by_role("link", name="Projects").tap()
    expect(phone.get_by_role("heading", name="ILS cannot be reached")).to_be_visible()
    server.start()
    plain.get_by_role("link", name="Edit Settings").tap()
    expect(plain.get_by_role("heading", name="Configuration")).to_be_visible()


def test_going_back_never_ends_nowhere(phone, server, client):
    client.call("POST", "/trusted-folders", {"path": str(server.project)})
    link = server.pairing_link()
    browser.pair(phone, server)
    phone.goto(link)
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()

    phone.goto(f"{server.url}/sessions/new")
    phone.get_by_role("textbox", name="Folder").fill("~/code/a")
    expect(button(phone.get_by_role("group", name="Browse"), "app")).to_be_visible()
    button(phone, "Start session").tap()
    expect(phone.get_by_role("alert").first).to_contain_text("no folder")
    phone.get_by_role("textbox", name="Folder").fill("~/code/app")
    button(phone, "Start session").tap()
    choose_from_menu(phone, "Delete")
    expect(button(phone, "Undo")).to_be_visible()
    phone.go_back()
    expect(button(phone, "Undo")).to_be_visible()
    phone.go_back()
    expect(button(phone, "Start session")).to_be_visible()


def test_archive_undo_filter_and_unarchive(chat):
    choose_from_menu(chat, "Archive")
    expect(chat.get_by_text("No sessions yet")).to_be_visible()
    button(chat, "Undo").tap()
    choose_from_menu(chat, "Archive")
    chat.get_by_role("link", name="Archived", exact=True).tap()
    chat.locator(".card", has_text="Archived").tap()
    choose_from_menu(chat, "Unarchive")
    expect(chat.locator("#sidebar [data-region=sidebar] a")).to_have_count(1)
