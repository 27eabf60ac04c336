"""Skills, MCP servers, plugins and settings in a phone's browser. The real CLI confirms each change."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.github import TOKEN
from sandbox.home import CLAUDE, ROOT
from sandbox.waiting import eventually

MCP_SERVER = str(ROOT / "Tools/sandbox/mcp_server.py")
HOSTILE = '<img src=x onerror="alert(1)">'
STREAM = ["--output-format=stream-json", "--verbose"]


def claude(server, *arguments, text=""):
    """Runs the CLI in the project, and returns all that it printed."""
    options = {"env": server.environment, "cwd": server.project, "input": text, "timeout": 30}
    result = subprocess.run([CLAUDE, *arguments], capture_output=True, text=True, **options)
    return result.stdout + result.stderr


def events(output):
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def loaded_skills(server):
    output = claude(server, "-p", "Hi", "--no-session-persistence", *STREAM)
    return next(event for event in events(output) if event.get("subtype") == "init")["skills"]


def loaded_plugins(server):
    plugins = json.loads(claude(server, "plugin", "list", "--json"))
    return {each["id"]: (each["version"], each["enabled"]) for each in plugins if "@builtin" not in each["id"]}


def loaded_settings(server):
    request = {"type": "control_request", "request_id": "1", "request": {"subtype": "get_settings"}}
    output = claude(server, "-p", "--input-format=stream-json", *STREAM, text=json.dumps(request) + "\n")
    return next(event["response"] for event in events(output) if "response" in event)["response"]["effective"]


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def row(page, name):
    return page.get_by_role("group", name=name, exact=True)


def visit(page, place):
    button(page, "Menu").tap()
    page.get_by_role("navigation", name="Main").get_by_role("link", name=place, exact=True).tap()


def choose(page, name, action):
    button(page, f"Actions for {name}").tap()
    button(row(page, name), action).tap()


def swipe_left(page, name):
    box = row(page, name).bounding_box()
    touches = page.context.new_cdp_session(page)
    for kind, x in [("touchStart", 250), ("touchMove", 180), ("touchMove", 100), ("touchEnd", None)]:
        points = [{"x": x, "y": box["y"] + 50}] if x else []
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def expect_done(page, summary):
    """The foot of the page reports a change, and offers to undo it."""
    expect(page.get_by_role("status").filter(has_text=summary)).to_be_visible()


def expect_problem(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


def fits(page):
    return page.locator(".scroller").evaluate("scroller => scroller.scrollWidth <= scroller.clientWidth")


@pytest.fixture
def questions():
    return []


@pytest.fixture
def page(phone, server, questions):
    """A narrow, paired phone that agrees to every question."""

    def agree(dialog):
        questions.append(dialog.message)
        dialog.accept()

    phone.on("dialog", agree)
    phone.set_viewport_size({"width": 320, "height": 660})
    browser.pair(phone, server)
    return phone


@pytest.fixture
def settings(server):
    return server.make_folder(".claude") / "settings.json"


@pytest.mark.intercepts
def test_an_mcp_server_is_added_checked_edited_deleted_and_brought_back(page, server, questions):
    link(page, "Configure MCP").tap()
    link(page, "Add server").tap()
    button(page, "Add server").tap()
    expect(field(page, "Name")).to_be_focused()
    field(page, "Name").fill("files")
    field(page, "Arguments").fill(f"{MCP_SERVER}\n{server.home / 'seen'}")
    field(page, "Variables").fill("SECRET=hunter2-hunter2")
    button(page, "Add server").tap()
    expect_problem(page, "The command is missing")
    field(page, "Command").fill("/no/such/program")
    button(page, "Add server").tap()
    expect(row(page, "files")).to_contain_text("SECRET=***")
    button(page, "Check all").tap()
    expect(button(page, "Retry")).to_be_visible()
    assert fits(page)

    link(page, "files").tap()
    expect(field(page, "Variables")).to_have_value("SECRET=***")
    field(page, "Command").fill(sys.executable)
    button(page, "Save changes").tap()
    expect(row(page, "files")).to_contain_text("Not checked")
    assert not (server.home / "seen").exists()
    button(page, "Check").tap()
    expect(row(page, "files")).to_contain_text("Healthy")
    assert (server.home / "seen").read_text() == "hunter2-hunter2"
    assert f"Command: {sys.executable}" in claude(server, "mcp", "get", "files")

    held = []
    page.route("**/mcp/delete?*", lambda route: held.append(route), times=1)
    swipe_left(page, "files")
    expect(row(page, "files")).to_be_hidden()
    eventually(lambda: page.wait_for_timeout(10) or held)[0].abort()
    expect(row(page, "files")).to_contain_text("cannot be reached")
    swipe_left(page, "files")
    expect(page.get_by_text("No MCP servers in this scope")).to_be_visible()
    assert questions == ["Delete files? You can undo this in the history."] * 2
    assert "No MCP server" in claude(server, "mcp", "get", "files")
    button(page, "Undo: Deleted the MCP server files").tap()
    expect(row(page, "files")).to_be_visible()
    assert MCP_SERVER in claude(server, "mcp", "get", "files")
    expect_done(page, "Undid")
    visit(page, "Skills")
    expect(page.get_by_role("heading", name="Skills", exact=True)).to_be_visible()
    expect(button(page, "Dismiss")).to_be_hidden()


def test_mcp_servers_come_from_the_registry_and_from_pasted_json(page, server, session):
    header = {"name": "X-Key", "isRequired": True, "description": "From your account"}
    remote = {"type": "streamable-http", "url": "http://127.0.0.1:9/mcp", "headers": [header]}
    server.github.mcp_servers += [{"name": f"org/other-{n}"} for n in range(30)]
    server.github.mcp_servers.append({"name": "org/notes", "description": HOSTILE, "remotes": [remote]})
    page.goto(f"{server.url}/mcp/registry")
    button(page, "Show more").tap()
    expect(row(page, "org/notes")).to_contain_text(HOSTILE)
    link(page, "Add by http").tap()
    button(page, "Add server").tap()
    expect_problem(page, "Fill in X-Key")
    field(page, "Headers").fill("X-Key: abc")
    button(page, "Add server").tap()
    expect(row(page, "notes")).to_be_visible()
    assert "URL: http://127.0.0.1:9/mcp" in claude(server, "mcp", "get", "notes")
    page.get_by_label("Project").select_option(label="app")
    page.get_by_role("switch", name="Use notes in app").tap()
    expect(row(page, "notes")).to_contain_text("Disabled in app")
    expect(row(page, "notes").get_by_role("button", name=re.compile("Check|Retry"))).to_be_disabled()
    expect_done(page, "Disabled the MCP server")
    button(page, "Dismiss").tap()
    expect(button(page, "Dismiss")).to_be_hidden()

    link(page, "Add server").tap()
    link(page, "Paste JSON").tap()
    field(page, "JSON").fill(json.dumps({"mcpServers": {"mine": {"command": sys.executable, "args": [MCP_SERVER]}}}))
    page.get_by_role("radio", name="Local").tap()
    button(page, "Add").tap()
    expect(row(page, "mine")).to_be_visible()
    assert "Scope: Local" in claude(server, "mcp", "get", "mine")


def test_a_plugin_is_found_installed_switched_updated_and_uninstalled(page, server):
    offers = [
        {"name": "lint", "version": "1.0.0", "category": "testing", "description": HOSTILE},
        {"name": "notes", "version": "1.0.0", "category": "writing"},
    ]
    server.github.publish_marketplace("dev/market", "market", offers)
    link(page, "Browse Plugins").tap()
    field(page, "Repository").fill("no repo")
    button(page, "Add").tap()
    expect_problem(page, "owner/repo")
    field(page, "Repository").fill("dev/market")
    server.github.holds_clones = True
    button(page, "Add").tap()
    expect(page.get_by_text("Adding dev/market")).to_be_visible()
    server.github.holds_clones = False
    page.get_by_role("radio", name="Testing").tap()
    expect(row(page, "notes")).to_be_hidden()
    button(page, "Install lint").tap()
    expect(row(page, "lint")).to_contain_text("Installed")
    assert loaded_plugins(server) == {"lint@market": ("1.0.0", True)}
    assert fits(page)

    server.github.publish_marketplace("dev/market", "market", [{"name": "lint", "version": "1.1.0"}])
    link(page, "Marketplaces").tap()
    button(page, "Update market").tap()
    expect_done(page, "Updated the marketplace market")
    link(page, "Installed").tap()
    button(page, "Update to v1.1.0").tap()
    expect_done(page, "Updated the plugin lint")
    page.get_by_role("switch", name="Use lint").tap()
    expect_done(page, "Disabled the plugin lint")
    assert loaded_plugins(server) == {"lint@market": ("1.1.0", False)}
    choose(page, "lint", "Uninstall")
    expect(page.get_by_text("No plugins yet")).to_be_visible()
    assert loaded_plugins(server) == {}


def test_a_skill_is_found_installed_edited_disabled_and_deleted(page, server):
    text = f"---\ndescription: Fills in forms\n---\n# Forms\n\n{HOSTILE}\n"
    server.github.publish("dev/skills", {"pdf/SKILL.md": text, "pdf/run.sh": "#!/bin/sh\n"}, stars=42)
    visit(page, "Settings")
    page.get_by_label("GitHub token").fill(TOKEN)
    button(page, "Save token").tap()
    expect(page.get_by_text("A token is saved")).to_be_visible()
    assert TOKEN not in page.content()
    visit(page, "Skills")
    link(page, "Discover").tap()
    page.get_by_role("searchbox").press_sequentially("forms")
    expect(row(page, "pdf")).to_contain_text("★ 42")
    button(page, "Install pdf").tap()
    expect(row(page, "pdf")).to_contain_text("Installed")
    assert "pdf" in loaded_skills(server)

    link(page, "Installed").tap()
    link(page, "pdf").tap()
    expect(page.get_by_role("heading", name="Forms")).to_be_visible()
    assert fits(page)
    link(page, "Edit SKILL.md").tap()
    expect(field(page, "SKILL.md")).to_have_css("overflow-y", "auto")
    field(page, "SKILL.md").fill(text + "More\n")
    button(page, "Save changes").tap()
    expect_done(page, "Edited the skill pdf")
    assert (server.home / ".claude/skills/pdf/SKILL.md").read_bytes() == f"{text}More\n".encode()
    page.get_by_role("switch", name="Use pdf").tap()
    expect_done(page, "Disabled the skill pdf")
    assert "pdf" not in loaded_skills(server)
    button(page, "Undo: Disabled the skill pdf").tap()
    expect(page.get_by_role("switch", name="Use pdf")).to_be_checked()

    link(page, "Back").tap()
    choose(page, "pdf", "Uninstall")
    expect(page.get_by_text("No skills yet")).to_be_visible()
    assert "pdf" not in loaded_skills(server)
    visit(page, "Home")
    button(page, "Undo: Uninstalled the skill pdf").tap()
    expect(link(page, "Skills 1 1 active")).to_be_visible()


def test_without_a_token_a_repository_is_previewed_and_nothing_is_replaced_unasked(page, server, settings):
    server.github.publish("dev/kit", {"a/SKILL.md": "First\n", "b/SKILL.md": "Second\n", "b/notes.txt": ""})
    page.goto(f"{server.url}/skills/new")
    field(page, "Name").fill("b")
    field(page, "Instructions").fill("Mine")
    with page.expect_navigation():
        button(page, "Create skill").tap()
    expect_done(page, "Created the skill b")
    page.goto(f"{server.url}/skills/discover?q=kit")
    expect(page.get_by_text("Without a GitHub token")).to_be_visible()
    button(page, "Install kit").tap()
    page.get_by_label("2 skills in this repository").select_option("b/SKILL.md")
    expect(page.get_by_text("notes.txt")).to_be_visible()
    skill = server.home / ".claude/skills/b/SKILL.md"
    assert "Mine" in skill.read_text()
    button(page, "Replace my b").tap()
    expect_done(page, "Installed the skill b")
    assert skill.read_text() == "Second\n"

    settings.write_text("{ broken")
    page.get_by_role("switch").tap()
    expect_problem(page, "Line 1, column 3")
    expect(page.get_by_role("switch")).to_be_checked()
    server.github.limited_seconds = 30
    page.goto(f"{server.url}/skills/discover?q=other")
    expect_problem(page, "again in")


def test_quick_settings_edit_the_text_and_apply_on_save(page, server, settings):
    original = '{\n    "env": {"API_TOKEN": "hunter2-hunter2"}\n}\n'
    settings.write_text(original)
    visit(page, "Settings")
    expect(page.locator(".scroller .facts")).to_contain_text(claude(server, "--version").split()[0])
    link(page, "Configuration").tap()
    page.get_by_role("combobox", name="Model").select_option("haiku")
    page.get_by_role("switch", name="Extended thinking").tap()
    page.wait_for_function("() => /haiku[^]*alwaysThinking/.test(document.querySelector('textarea').value)")
    assert settings.read_text() == original
    assert fits(page)
    button(page, "Save changes").tap()
    expect_done(page, "Edited the user settings")
    loaded = loaded_settings(server)
    assert (loaded["model"], loaded["alwaysThinkingEnabled"]) == ("haiku", False)
    assert loaded["env"] == {"API_TOKEN": "hunter2-hunter2"}

    page.goto(f"{server.url}/changes")
    link(page, "Edited the user settings").tap()
    expect(page.locator("[data-kind=added]").filter(has_text="haiku")).to_be_visible()
    assert "hunter2" not in page.content()
    button(row(page, "Edited the user settings"), "Undo: Edited the user settings").tap()
    expect_done(page, "Undid")
    assert json.loads(settings.read_text()) == json.loads(original)


def test_the_editor_names_mistakes_keeps_a_draft_and_meets_a_conflict(page, server, settings, questions):
    link(page, "Edit Settings").tap()
    editor = field(page, "Settings as JSON")
    editor.fill('{\n  "model": 5\n}')
    expect(page.locator("#verdict")).to_contain_text("Line 2, column 12")
    button(page, "Save changes").tap()
    expect_problem(page, "Line 2, column 12")
    editor.fill('{"model": "opus"}')
    expect(page.locator("#verdict")).to_have_text("Valid JSON")
    page.context.set_offline(True)
    button(page, "Save changes").tap()
    expect_problem(page, "cannot be reached")
    page.context.set_offline(False)

    settings.write_text('{"model": "sonnet"}')
    page.reload()
    expect(editor).to_have_value('{"model": "opus"}')
    button(page, "Save changes").tap()
    expect_problem(page, "has changed since you opened it")
    assert settings.read_text() == '{"model": "sonnet"}'
    button(page, "Save mine over it").tap()
    expect_done(page, "Edited the user settings")
    assert settings.read_text() == '{"model": "opus"}'

    editor.fill("{}")
    link(page, "Back").tap()
    link(page, "Configuration").tap()
    expect(editor).to_have_value('{"model": "opus"}')
    assert questions[-1].startswith("You have changes that are not saved")


def test_a_project_has_its_own_settings_rules_and_instructions(page, server, settings, session):
    settings.write_text('{"model": "opus"}')
    link(page, "Edit Settings").tap()
    link(page, "Project").tap()
    field(page, "Settings as JSON").fill('{"model": "haiku", "permissions": {"allow": ["Bash(make)"]}}')
    button(page, "Save changes").tap()
    expect_done(page, "Edited the project settings")
    link(page, "Back").tap()
    link(page, "Effective settings").tap()
    expect(row(page, "model")).to_contain_text("Project · overrides User")
    link(page, "Back").tap()
    link(page, "Permissions").tap()
    button(row(page, "Bash(make)"), "Take back").tap()
    expect(page.get_by_text("No permission rules")).to_be_visible()
    loaded = loaded_settings(server)
    assert loaded["model"] == "haiku"
    assert "Bash(make)" not in json.dumps(loaded)

    page.goto(f"{server.url}/settings/instructions")
    link(page, "Project").tap()
    field(page, "CLAUDE.md").fill("One\nTwo\n")
    button(page, "Save changes").tap()
    expect_done(page, "Edited the project CLAUDE.md")
    assert (server.project / "CLAUDE.md").read_bytes() == b"One\nTwo\n"
