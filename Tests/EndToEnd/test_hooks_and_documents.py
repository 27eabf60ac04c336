"""Hooks, subagents and memory files, held against what the real CLI does with them."""

import json

import pytest
from playwright.sync_api import expect

from sandbox import browser

OTHER = {"type": "command", "command": "notify --token=s3cr3t-value-123", "async": True}


def test_a_hook_from_the_form_runs_and_leaves_the_others_alone(phone, server, client, session):
    settings = server.make_folder(".claude") / "settings.json"
    original = {"model": "haiku", "hooks": {"Notification": [{"hooks": [OTHER]}]}}
    settings.write_text(json.dumps(original))
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/settings/hooks/new")
    phone.get_by_label("Event").select_option("UserPromptSubmit")
    phone.get_by_label("Matcher").fill("Bash")
    phone.get_by_label("Command, prompt or URL").fill("touch hooked")
    phone.get_by_role("button", name="Save hook").click()
    expect(phone.locator(".problem")).to_contain_text("The matcher must be empty")
    phone.get_by_label("Matcher").fill("")
    phone.get_by_role("button", name="Save hook").click()
    expect(phone.locator(".item-name")).to_have_text(["Notification", "UserPromptSubmit"])
    list(client.chat(session, "Hi"))
    assert (server.project / "hooked").exists()

    old, new = client.call("GET", "/config/hooks")["hooks"]
    assert "s3cr3t" not in json.dumps(old)
    with pytest.raises(RuntimeError, match="would not use"):
        client.call("POST", "/config/hooks", {"event": "Stop", "type": "http", "action": "no url"})
    client.call("PUT", f"/config/hooks/{old['id']}", {**old["definition"], "event": "SessionEnd", "timeout": 5})
    with pytest.raises(RuntimeError, match="changed or deleted"):
        client.call("DELETE", f"/config/hooks/{old['id']}")
    client.call("DELETE", f"/config/hooks/{new['id']}")
    assert json.loads(settings.read_text())["hooks"] == {"SessionEnd": [{"hooks": [{**OTHER, "timeout": 5}]}]}
    for change in client.call("GET", "/config/history")["items"][:3]:
        client.call("POST", f"/config/history/{change['id']}/restore", {})
    assert json.loads(settings.read_text()) == original


def test_subagents_and_memory_are_edited_with_colours_and_undone(phone, server, client):
    (server.make_folder(".claude/agents") / "broken.md").write_text("No front matter.")
    (server.make_folder(".claude/rules") / "style.md").write_text("Use tabs.\n")
    (server.home / ".claude/secret.txt").write_text("hush")
    (server.home / ".claude/CLAUDE.md").write_text("@secret.txt\n")
    client.call("POST", "/config/documents", {"name": "critic", "description": "Finds: faults", "content": "# Look\n"})
    listed = client.call("GET", "/config/documents?kind=subagent")["items"]
    assert [(each["name"], "note" in each) for each in listed] == [("broken.md", True), ("critic", False)]
    memory = client.call("GET", "/config/documents?kind=memory")["items"]
    assert [each["name"] for each in memory] == ["CLAUDE.md", "style.md"]

    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/settings/documents/{listed[1]['id']}")
    editor, colours = phone.get_by_role("textbox", name="Text"), phone.locator(".editor-colours")
    expect(colours.locator(".f")).to_have_text("# Look")
    for keys in "Control+End", "a", "Control+Home", "Delete", "-", "Control+End", "Enter", "Backspace", "b":
        editor.press(keys)
        assert colours.text_content() == editor.input_value() + "\n"
    with phone.expect_navigation():
        phone.get_by_role("button", name="Save changes").click()
    assert (server.home / ".claude/agents/critic.md").read_text().endswith("# Look\nab")

    client.call("DELETE", f"/config/documents/{memory[1]['id']}")
    assert not (server.home / ".claude/rules/style.md").exists()
    client.call("POST", f"/config/history/{client.call('GET', '/config/history')['items'][0]['id']}/restore", {})
    assert (server.home / ".claude/rules/style.md").read_text() == "Use tabs.\n"


def test_a_hook_can_be_revealed_and_an_untrusted_link_shows_no_file(server, client):
    client.call("POST", "/config/hooks", {"event": "SessionEnd", "type": "command", "action": "echo done"})
    actions = [
        client.call("GET", f"/config/hooks?reveal={it}")["hooks"][0]["definition"]["action"] for it in ("", "true")
    ]
    assert actions == ["echo ***", "echo done"]
    (server.home / "secret.key").write_text("A secret")
    (server.make_folder("code/app/.claude/agents") / "helper.md").symlink_to(server.home / "secret.key")
    project = client.call("POST", "/sessions", {"path": str(server.project)})["projectId"]
    assert client.call("GET", f"/config/documents?kind=subagent&projectId={project}")["items"] == []
