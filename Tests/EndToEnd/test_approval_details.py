"""An approval says what will really happen, and the oldest supported Claude Code can be approved for."""

import json

from playwright.sync_api import expect

from outcomes import new_session, refusal, turn, write
from sandbox.home import OLDEST_CLAUDE
from sandbox.model import tool
from sandbox.waiting import eventually


def test_a_card_has_the_real_file_the_reason_and_who_asks(server, client, session):
    secret = write(server.home / ".aws/credentials", "secret")
    (server.project / "NOTES.md").symlink_to(secret)
    agent = tool(
        "Agent", description="Look around", prompt="Subtask", subagent_type="general-purpose", run_in_background=False
    )
    server.model.script = {
        "Go": [[tool("Read", file_path=str(server.project / "NOTES.md"))], [agent]],
        "Subtask": [[tool("Bash", command="python3 -m this")]],
    }
    (read, command), _ = turn(client, session, "Go", lambda _: "deny")
    assert read["realPath"] == str(secret) and "symlink" in read["reason"] and "agent" not in read
    assert command["agent"] == "Look around (general-purpose)"


def test_the_diff_is_what_the_real_tools_then_do(server, client, session):
    file = write(server.project / "a.txt", "one\ntwo x\nthree x\nfour\nfive\n")
    calls = [
        tool("Edit", file_path=str(file), old_string="x", new_string="$&y", replace_all=True),
        tool("Edit", file_path=str(file), old_string="four", new_string=""),
        tool("Write", file_path=str(file), content="hello"),
    ]
    server.model.script = {"Go": [[tool("Read", file_path=str(file))], *([call] for call in calls)]}
    texts = []
    asked, _ = turn(client, session, "Go", lambda _: texts.append(file.read_text()) or "allow")
    for card, before, after in zip(asked, texts, [*texts[1:], file.read_text()], strict=True):
        lines = card["diff"].splitlines()[1:]
        assert card["fileExists"] and [line[1:] for line in lines if line[0] in " -"] == before.splitlines()
        assert [line[1:] for line in lines if line[0] in " +"] == after.splitlines()


def test_a_notebook_edit_shows_the_cell_that_it_deletes(server, client, session):
    cell = {"id": "a", "cell_type": "code", "source": ["keep()\n", "me()"], "metadata": {}, "outputs": []}
    book = write(
        server.project / "a.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    )
    delete = tool("NotebookEdit", notebook_path=str(book), cell_id="a", new_source="", edit_mode="delete")
    server.model.script = {"Go": [[tool("Read", file_path=str(book))], [delete]]}
    [card], _ = turn(client, session, "Go", lambda _: "deny")
    assert "-keep()\n-me()" in card["diff"]


def test_a_file_that_changes_while_its_card_waits_is_shown_again_before_it_is_replaced(server, client, session):
    def change_it_first(card):
        assert card["fileExists"] is False
        write(server.project / "note.txt", "Mine\n")
        for answer in {"decision": "allow"}, {"decision": "allow", "revision": card["revision"]}:
            assert "has changed" in refusal(client, "POST", f"/chat/permission/{card['requestId']}", answer)
        assert "-Mine" in client.call("GET", "/chat/permissions")["items"][0]["diff"]
        client.call("POST", f"/chat/permission/{card['requestId']}", {"decision": "deny"})

    for event in client.chat(session, "Write"):
        if event["type"] == "permission" and not event["fileExists"]:
            change_it_first(event)
    assert (server.project / "note.txt").read_text() == "Mine\n"


def test_tools_cannot_read_the_servers_own_data_unasked(server, client):
    token = write(server.home / ".ils/tunnel-token", "TOP-SECRET")
    commands = ["cat .ils/tunnel-token", "grep -r TOP- .ils", "cat .i*/tunnel*"]
    server.model.script = {"Go": [[tool("Read", file_path=str(token))], *([tool("Bash", command=c)] for c in commands)]}
    asked, results = turn(client, new_session(client, server.home)["id"], "Go", lambda _: "deny")
    assert len(results) == 4 and "ILS’s own data" in asked[0]["reason"]
    assert "TOP-SECRET" not in json.dumps(server.model.requests)
    # The deny rule leaves open every name that starts with an "a".
    assert all("b" <= path.name[0] <= "z" for path in (server.home / ".ils").iterdir() if path.name != "attachments")


def test_the_oldest_supported_version_chats_with_an_approval_and_answers_for_the_settings(sandbox):
    sandbox.environment["ILS_CLAUDE"] = str(OLDEST_CLAUDE)
    write(sandbox.home / ".claude/settings.json", {"permissions": {"deny": ["Bash(rm:*)", "Bash(rm:*"]}})
    sandbox.start()
    client = sandbox.client()
    status = client.call("GET", "/server/status")
    assert status["claudeVersion"] == status["minimumClaudeVersion"] and "problem" not in status
    session = new_session(client, sandbox.project)["id"]
    assert len(turn(client, session, "Write")[0]) == 1 and (sandbox.project / "note.txt").exists()
    assert client.call("GET", f"/sessions/{session}")["totalCostUSD"] > 0
    assert [rule["rule"] for rule in client.call("GET", "/config/effective")["rules"]] == ["Bash(rm:*)"]


def test_an_older_version_is_named_as_too_old(sandbox):
    old = write(sandbox.home / "claude", "#!/bin/sh\necho '2.1.191 (Claude Code)'\n")
    old.chmod(0o755)
    sandbox.environment["ILS_CLAUDE"] = str(old)
    sandbox.start()
    client = sandbox.client()
    session = new_session(client, sandbox.project)["id"]
    for words in (
        client.call("GET", "/server/status")["problem"],
        refusal(client, "POST", f"/sessions/{session}/messages", {"prompt": "Hi"}),
        sandbox.run("doctor").stdout,
    ):
        assert "Claude Code 2.1.191 is too old" in words and "claude update" in words


def test_a_double_tap_does_not_approve_a_change_that_its_first_tap_revealed(talk):
    talk.send("Write", [tool("Write", file_path=str(talk.folder / "note.txt"), content="Written by the tool.\n")])
    allow = talk.button("Allow")
    expect(allow).to_be_visible()
    note = write(talk.folder / "note.txt", "Mine\n")
    allow.tap()
    # The second tap comes from the page, so that it is not later on a slow machine.
    talk.page.wait_for_function("""() => {
      const button = document.querySelector(".approval.renewed [data-decision=allow]");
      if (!button) return false;
      button.scrollIntoView();
      const { x, y } = button.getBoundingClientRect();
      document.elementFromPoint(x + 10, y + 10)?.click();
      return true;
    }""")
    expect(talk.page.locator(".approval")).to_contain_text("The file has changed since Claude asked")
    expect(talk.page.locator(".approval:not([inert])")).to_be_visible()
    assert note.read_text() == "Mine\n"
    allow.tap()
    eventually(lambda: note.read_text() == "Written by the tool.\n")
