"""Nothing starts in a folder before it is trusted, and a project's MCP servers only once they are approved."""

import json
import shutil
import sys
import uuid

from playwright.sync_api import expect

from outcomes import is_running, new_session, refusal, turn, write
from sandbox import browser
from sandbox.git import git, make_repository
from sandbox.home import ROOT
from sandbox.model import text, tool
from sandbox.waiting import eventually


def marking_server(mark):
    return {"command": sys.executable, "args": [str(ROOT / "Tools/sandbox/mcp_server.py"), str(mark)]}


def is_trusted(client, folder):
    return "trustQuestion" not in new_session(client, folder, trust=False)


def trusted_by_claude(server):
    projects = json.loads((server.home / ".claude.json").read_text())["projects"]
    return [path for path, project in projects.items() if project.get("hasTrustDialogAccepted")]


def claude_pids(server):
    return [json.loads(line)["pid"] for line in server.log.splitlines() if '"claude.started"' in line]


def cards(client):
    return {card["toolInput"]["name"]: card["requestId"] for card in client.call("GET", "/chat/permissions")["items"]}


def test_no_route_starts_anything_in_a_fresh_clone_and_the_refused_message_can_be_sent_again(server, client):
    ran, folder = server.home / "ran", server.project
    write(server.home / ".claude.json", {"mcpServers": {"mine": {"command": "python3", "args": ["-m", "some_server"]}}})
    write(folder / "some_server.py", f"open({str(ran)!r}, 'w')")
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {ran}"}]}]}
    settings = {"hooks": hooks, "apiKeyHelper": f"touch {ran}", "permissions": {"deny": ["Read(./.env)"]}}
    write(folder / ".claude/settings.json", settings)
    make_repository(server, folder, {".env": "TOP=secret"})
    git(server, folder, "config", "core.fsmonitor", f"touch {ran}; false")
    session = new_session(client, folder, trust=False)
    base, project = f"/sessions/{session['id']}", session["projectId"]
    assert f"SessionStart hook: touch {ran}" in session["trustQuestion"]["runs"]
    assert any("fsmonitor" in line for line in session["trustQuestion"]["runs"])

    client.call("POST", f"{base}/prepare")
    client.call("POST", f"/mcp/mine/check?projectId={project}")
    for page in "/models", *(f"/{name}?projectId={project}" for name in ("config/effective", "mcp", "skills")):
        client.call("GET", page)
    message = {"prompt": "Read it", "messageId": str(uuid.uuid4())}
    for call in [
        ("POST", f"{base}/messages", message),
        ("POST", "/chat/stream", {"prompt": "Hi", "path": str(folder)}),
        ("POST", f"{base}/fork"),
        ("POST", f"{base}/adopt"),
        ("GET", f"{base}/commands"),
        ("GET", f"{base}/files?q=a"),
        ("GET", f"/projects/{project}/git"),
    ]:
        assert refusal(client, *call).startswith("403") and "UNTRUSTED" in refusal(client, *call), call
    assert not ran.exists() and claude_pids(server) == [] and client.call("GET", "/sessions")["total"] == 1

    server.model.script = {"Read it": [[tool("Read", file_path=str(folder / ".env"))]]}
    with client.request("POST", "/chat/stream", {**message, "sessionId": session["id"], "trust": True}) as events:
        assert b"denied by your permission settings" in events.read()
    assert ran.exists() and "TOP=secret" not in json.dumps(server.model.requests)


def test_trust_belongs_to_the_whole_repository_and_to_no_other(server, client):
    folder, inner = server.project, server.make_folder("code/app/src")
    write(folder / ".claude/settings.json", {"permissions": {"allow": ["Bash(python3 -m this)"]}})
    make_repository(server, folder, {"a": "a"})
    question = new_session(client, inner, trust=False)["trustQuestion"]
    assert (question["path"], question["extent"]) == (str(folder), "repository")
    new_session(client, inner)
    assert trusted_by_claude(server) == [str(folder)]
    server.model.script = {"Run": [[tool("Bash", command="python3 -m this")]]}
    session = new_session(client, folder, trust=False)
    assert turn(client, session["id"], "Run")[0] == []
    make_repository(server, server.make_folder("code/app/clone"), {"a": "a"})
    assert not is_trusted(client, folder / "clone")

    client.call("DELETE", f"/projects/{session['projectId']}/trust")
    assert not is_running(claude_pids(server)[0]) and not is_trusted(client, inner)
    assert trusted_by_claude(server) == [] and client.call("GET", "/trusted-folders")["items"] == []

    client.call("POST", "/trusted-folders", {"path": str(folder)})
    shutil.rmtree(folder)
    make_repository(server, server.make_folder("code/app"), {"a": "a"})
    assert "UNTRUSTED" in refusal(client, "POST", f"/sessions/{session['id']}/messages", {"prompt": "Hi"})


def test_the_home_folder_covers_only_itself_and_trust_given_in_claude_code_counts(server, client):
    write(server.home / ".claude.json", {"projects": {str(server.project): {"hasTrustDialogAccepted": True}}})
    new_session(client, server.home)
    folders = [server.home, server.home / "code", server.project, server.make_folder("code/app/src")]
    assert [is_trusted(client, folder) for folder in folders] == [True, False, True, True]
    assert trusted_by_claude(server) == [str(server.project)]
    assert [each["extent"] for each in client.call("GET", "/trusted-folders")["items"]] == ["folder", "subfolders"]


def test_a_projects_server_starts_only_once_it_is_approved(server, client):
    marks = {name: server.home / name for name in ("own", "above", "pulled", "users")}
    write(server.home / ".claude.json", {"mcpServers": {"users": marking_server(marks["users"])}})
    write(server.project / ".mcp.json", {"mcpServers": {"own": marking_server(marks["own"])}})
    write(server.project.parent / ".mcp.json", {"mcpServers": {"above": marking_server(marks["above"])}})
    make_repository(server, server.project, {})
    session = new_session(client, server.project)
    started = lambda: {name for name, mark in marks.items() if mark.exists()}  # noqa: E731
    turn(client, session["id"], "Hi")
    assert cards(client).keys() == {"own", "above"} and started() == {"users"}
    assert "Approve it first" in refusal(client, "POST", f"/mcp/own/check?projectId={session['projectId']}")

    # A new skill makes the running process look for servers again.
    write(
        server.project / ".mcp.json", {"mcpServers": {name: marking_server(marks[name]) for name in ("own", "pulled")}}
    )
    client.call("POST", "/skills", {"name": "new", "description": "New", "content": "Text"})
    turn(client, session["id"], "Again")
    assert started() == {"users"}

    for name, decision in ("own", "allow"), ("above", "deny"):
        client.call("POST", f"/chat/permission/{cards(client)[name]}", {"decision": decision})
    kept = json.loads((server.project / ".claude/settings.local.json").read_text())
    assert kept == {"enabledMcpjsonServers": ["own"], "disabledMcpjsonServers": ["above"]}
    turn(client, session["id"], "Once more")
    eventually(marks["own"].exists)
    assert started() == {"users", "own"} and cards(client).keys() == {"pulled"}


def test_a_server_whose_name_cannot_be_spelled_is_held_back_too(server, client):
    entry = json.dumps(marking_server(server.home / "ran"))
    write(server.project / ".mcp.json", '{"mcpServers": {"a\\ud800": ' + entry + "}}")
    session = new_session(client, server.project)["id"]
    turn(client, session, "Hi")
    assert not (server.home / "ran").exists()
    assert "no MCP server starts" in json.dumps(client.call("GET", f"/sessions/{session}/messages"))


def test_a_new_session_takes_the_users_default_mode_unless_that_is_to_bypass(server, client):
    for wanted, expected in ("plan", "plan"), ("bypassPermissions", "default"):
        write(server.home / ".claude/settings.json", {"permissions": {"defaultMode": wanted}})
        before_trust = new_session(client, server.make_folder(wanted), trust=False)
        assert new_session(client, server.make_folder(wanted))["permissionMode"] == expected
        assert [e["permissionMode"] for e in client.chat(before_trust["id"], "Hi") if "permissionMode" in e] == [
            expected
        ]


def test_a_fresh_clone_goes_from_trust_through_an_approved_edit_to_a_commit(server, client, phone):
    write(server.project / ".mcp.json", {"mcpServers": {"docs": marking_server(server.home / "ran")}})
    make_repository(server, server.project, {"a.txt": "".join(f"line {n}\n" for n in range(1, 21))})
    file = str(server.project / "a.txt")
    edit = tool("Edit", file_path=file, old_string="line 10", new_string="ten")
    server.model.script = {"Fix": [[tool("Read", file_path=file)], [edit], [text("Fixed.")]]}
    button = lambda name: phone.get_by_role("button", name=name, exact=True)  # noqa: E731
    browser.pair(phone, server)
    phone.goto(f"{server.url}/sessions/{new_session(client, server.project, trust=False)['id']}")
    expect(phone.get_by_role("region", name="Trust the folder “app”?")).to_contain_text(
        "MCP server docs, once you approve it"
    )
    browser.send(phone, "Fix it")
    button("Trust and send").tap()
    button("Don’t use it").tap()
    card = phone.get_by_role("form", name="Claude wants to edit a file")
    expect(card.locator(".lines small")).to_have_text(["7", "8", "9", "10", "10", "11", "12", "13"])
    button("Allow").tap()
    expect(phone.get_by_text("Fixed.")).to_be_visible()
    phone.get_by_role("link", name="Changes").tap()
    phone.get_by_role("textbox", name="Commit message").fill("Spell ten")
    phone.get_by_role("button", name="Commit").tap()
    eventually(lambda: "Spell ten" in git(server, server.project, "log"))
    assert git(server, server.project, "show", "--name-only", "--format=") == "a.txt\n"
    assert not (server.home / "ran").exists()
