"""Terminal sessions, search, projects and usage in a phone's browser."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.history import Transcript, bar_chart, bash
from sandbox.home import CLAUDE
from sandbox.waiting import eventually

HOSTILE = '<img src=x onerror="alert(1)">'


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name)


def button(page, name):
    return page.get_by_role("button", name=name)


@pytest.fixture
def transcript(server):
    return Transcript(server.home / ".claude", server.project, start=time.time() - 7200)


@pytest.fixture
def paired(phone, server):
    browser.pair(phone, server)
    return phone


def test_a_terminal_session_is_followed_continued_and_released(paired, server, transcript):
    transcript.prompt("Started in the terminal", image=bar_chart())
    transcript.call(bash("cat big", "line\n" * 5000 + "THE END"))
    with transcript.subagent("Look around", "Find it") as agent:
        agent.reply("The subagent’s finding")
    transcript.save()
    expect(link(paired, "Started in the terminal")).to_contain_text("External")
    link(paired, "Started in the terminal").tap()
    expect(paired.get_by_role("textbox", name="Message")).to_be_hidden()
    paired.wait_for_function("() => document.querySelector('.picture img').naturalWidth > 0")

    transcript.reply("Written just now")
    transcript.save()
    expect(paired.locator(".reply").last).to_have_text("Written just now")
    paired.get_by_text("cat big").first.tap()
    with paired.expect_popup() as whole:
        link(paired, "Show all of it").tap()
    expect(whole.value.locator("pre")).to_contain_text("THE END")
    whole.value.close()
    paired.get_by_text("Look around").first.tap()
    expect(paired.locator(".tool .steps .reply")).to_have_text("The subagent’s finding")

    button(paired, "Continue here").tap()
    button(paired, "Trust and continue").tap()
    browser.send(paired, "And from the phone")
    expect(paired.locator(".reply").last).to_have_text("Hello from the mock.")
    assert "Started in the terminal" in json.dumps(server.model.requests[-1]["messages"])
    button(paired, "Session actions").tap()
    with paired.expect_download() as download:
        link(paired, "Export as Markdown").tap()
    assert download.value.suggested_filename == "Started-in-the-terminal.md"
    assert "And from the phone" in Path(download.value.path()).read_text()
    button(paired, "Session actions").tap()
    button(paired, "Continue in terminal").tap()
    expect(paired.get_by_role("dialog", name="Continue in your terminal")).to_contain_text(
        f"claude --resume {transcript.id}"
    )
    button(paired, "Copy").tap()
    expect(button(paired, "Copied")).to_be_visible()
    button(paired, "Close").tap()
    expect(button(paired, "Continue here")).to_be_visible()


def test_taking_over_asks_first_and_warns_in_mid_turn(paired, server):
    command = [CLAUDE, "-p", "Hold on in the terminal"]
    with subprocess.Popen(command, env=server.environment, cwd=server.project, stdin=subprocess.DEVNULL) as external:
        try:
            expect(link(paired, "Hold on in the terminal")).to_contain_text("Working in terminal")
            link(paired, "Hold on in the terminal").tap()
            expect(button(paired, "Stop")).to_have_count(0)
            questions = []
            paired.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
            button(paired, "Take over").tap()
            assert "middle of a turn" in questions[0] and external.poll() is None
            paired.once("dialog", lambda dialog: dialog.accept())
            button(paired, "Take over").tap()
            button(paired, "Trust and continue").tap()
            expect(paired.get_by_role("textbox", name="Message")).to_be_visible()
            assert external.poll() is not None
        finally:
            external.kill()


def test_search_jumps_into_a_long_session_which_pages_both_ways(paired, server, transcript):
    for number in range(400):
        transcript.prompt(f"Question {number}" + (f" about the Zürich {HOSTILE}" if number == 100 else ""))
        transcript.reply(f"Answer {number}")
    transcript.save()
    expect(link(paired, "Question 0")).to_be_visible()
    paired.goto(f"{server.url}/search")
    paired.get_by_role("searchbox").fill("answer")
    link(paired, "All 400 matches in this session").tap()
    expect(paired.locator(".card")).to_have_count(20)
    paired.locator(".card").last.scroll_into_view_if_needed()
    expect(paired.locator(".card")).to_have_count(40)

    paired.get_by_role("searchbox").fill("zuri")
    expect(paired.locator("mark")).to_have_text(["Zürich"])
    expect(paired.locator(".snippet")).to_contain_text(HOSTILE)
    paired.locator(".card").tap()
    expect(paired.locator(".found")).to_contain_text("Question 100")
    expect(paired.locator(".found")).to_be_in_viewport()
    link(paired, "Show later").tap()
    expect(paired.get_by_text("Answer 174", exact=True)).to_be_in_viewport()
    link(paired, "Show earlier").tap()
    expect(paired.get_by_text("Question 125", exact=True)).to_be_in_viewport()
    button(paired, "Jump to the end").tap()
    expect(paired.get_by_text("Answer 399")).to_be_in_viewport()


def test_the_list_scrolls_on_filters_and_pins_and_a_project_starts_sessions(paired, server):
    folder = server.make_folder("code/other & more")
    for number in range(120):
        session = Transcript(server.home / ".claude", folder, seed=number, start=time.time() - 100 * (number + 1))
        session.prompt(f"Session {number}.")
        session.save()
    link(paired, "All 120 sessions").tap()
    for count in 50, 100, 120:
        expect(paired.locator(".card")).to_have_count(count)
        paired.locator(".card").last.scroll_into_view_if_needed()
    link(paired, "Session 119.").tap()
    button(paired, "Session actions").tap()
    button(paired, "Pin").tap()
    expect(paired.locator(".menu")).to_contain_text("Unpin")
    paired.goto(f"{server.url}/sessions")
    expect(paired.locator(".card").first).to_contain_text("Session 119.")
    paired.get_by_role("navigation", name="Show").get_by_role("link", name="Pinned").tap()
    expect(paired.locator(".card")).to_have_count(1)

    paired.goto(f"{server.url}/projects")
    link(paired, "120 sessions").tap()
    link(paired, "New session here").tap()
    expect(paired.get_by_label("Folder", exact=True)).to_have_value(str(folder))


def test_usage_has_the_recorded_figures_and_keeping_all_links_the_file(paired, server, transcript):
    transcript.prompt("Hi")
    transcript.reply("Hello")
    cost = transcript.record_cost()
    transcript.save()
    expect(link(paired, "Hi")).to_be_visible()
    paired.goto(f"{server.url}/usage")
    expect(paired.locator(".figures")).to_contain_text(f"Output{transcript.tokens['outputTokens']}")
    expect(paired.locator(".figures")).to_contain_text(f"${cost:.3f}" if cost < 0.1 else f"${cost:.2f}")
    expect(paired.locator(".chart rect")).to_have_count(1)
    link(paired, "Project").tap()
    expect(paired.locator(".bars .title")).to_have_text(["app"])

    paired.goto(f"{server.url}/keeping")
    with paired.expect_navigation():
        paired.get_by_label("Keep all sessions").tap()
    expect(paired.get_by_label("Keep all sessions")).to_be_checked()
    eventually(lambda: os.stat(transcript.path).st_nlink == 2)


def test_a_path_late_in_a_listing_and_each_of_several_results_are_found(server, client):
    terminal = Transcript(server.home / ".claude", server.project)
    terminal.prompt("List them")
    similar = "".join(f"app/models/user_thing{number}_with_a_long_name_spec.rb\n" for number in range(40))
    for _ in range(3):
        terminal.call(bash("ls", similar + "app/models/user.rb"))
    terminal.save()
    eventually(lambda: client.call("GET", "/search?q=app/models/user.rb")["total"] == 3)
    client.call("PUT", f"/sessions/{terminal.id}", {"pinned": True})
    assert client.call("GET", f"/search?q=user.rb&sessionId={terminal.id}")["total"] == 3
