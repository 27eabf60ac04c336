"""What ILS calls effective is what the real Claude Code uses."""

import json
import shlex
import subprocess
import sys

import pytest

from outcomes import new_session, refusal, write
from sandbox.home import ROOT


def marking_server(mark):
    return {"command": sys.executable, "args": [str(ROOT / "Tools/sandbox/mcp_server.py"), str(mark)]}


def marking_hook(mark):
    return {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {mark}"}]}]}


def rules(settings, key="rules"):
    return [rule["rule"] for rule in settings.get(key, [])]


def test_what_claude_code_drops_is_set_apart_and_viewing_runs_nothing(server, client):
    ran = server.home / "ran"
    user = {"permissions": {"deny": ["Bash(rm:*", "Read(a)"]}, "hooks": {**marking_hook(ran), "Stopp": []}}
    write(server.home / ".claude/settings.json", {**user, "apiKeyHelper": f"touch {ran}"})
    void = {"permissions": {"deny": ["Read(b)"]}, "sandbox": {"network": {"allowedDomains": "example.com"}}}
    write(server.project / ".claude/settings.json", void)
    local = write(server.project / ".claude/settings.local.json", "")
    local.write_text(json.dumps({"permissions": {"allow": ["Read(c)"]}}), encoding="utf-16")
    servers = {"good": marking_server(ran), "typeless": {"url": "http://127.0.0.1:9"}}
    write(server.home / ".claude.json", {"mcpServers": {**servers, "numeric": {"command": "a", "env": {"A": 1}}}})
    write(server.home / ".claude/skills/good/SKILL.md", "---\ndescription: Helps: a lot\n---\nText")
    project = new_session(client, server.project, trust=False)["projectId"]

    unchecked = client.call("GET", f"/config/effective?projectId={project}")
    assert rules(unchecked) == ["Read(a)"] and "Not checked" in unchecked["ignoredRules"][-1]["note"]
    client.call("POST", f"/projects/{project}/trust")
    settings = client.call("GET", f"/config/effective?projectId={project}")
    assert rules(settings) == ["Read(a)", "Read(c)"] and rules(settings, "ignoredRules") == ["Bash(rm:*", "Read(b)"]
    assert "sandbox.network.allowedDomains" in settings["notes"][0]
    assert [value["key"] for value in settings["ignoredValues"]] == ["hooks.Stopp", "sandbox.network.allowedDomains"]
    notes = {each["name"]: each.get("note", "") for each in client.call("GET", f"/mcp?projectId={project}")["items"]}
    assert [name for name, note in notes.items() if "cannot use" in note] == ["typeless", "numeric"]
    [skill] = client.call("GET", f"/skills?projectId={project}")["items"]
    assert skill["isActive"] and "note" not in skill
    assert not ran.exists()

    opened = client.call("GET", f"/config?scope=local&projectId={project}")
    assert opened["isValid"] and "note" not in opened
    client.call("PUT", f"/config?scope=local&projectId={project}", {"content": {**opened["content"], "model": "opus"}})
    assert json.loads(local.read_text(encoding="utf-16"))["model"] == "opus"


def test_a_hook_that_would_never_run_is_named_before_it_is_saved(server, client):
    for hooks, name in (
        ({"Stop": [{"type": "command", "command": "a"}]}, "hooks.Stop"),
        ({"PreToolUs": [{"hooks": [{"type": "command", "command": "a"}]}]}, "hooks.PreToolUs"),
        ({"PreToolUse": [{"type": "command", "command": "a"}]}, "hooks.PreToolUse"),
    ):
        update = {"text": json.dumps({"model": "opus", "hooks": hooks}, indent=1)}
        verdict = client.call("POST", "/config/validate", update)
        assert not verdict["isValid"] and name in verdict["errors"][0] and verdict["problems"][0]["line"] > 3
        assert name in refusal(client, "PUT", "/config", update)
    # One that is there already keeps no other change from being saved.
    write(server.home / ".claude/settings.json", {"hooks": {"Stopp": []}})
    assert not client.call("PUT", "/config", {"content": {"hooks": {"Stopp": []}, "model": "opus"}})["isValid"]


def test_an_administrators_policy_is_obeyed_and_named(sandbox):
    marks = {name: sandbox.home / name for name in ("hook", "managed", "own")}
    policy = sandbox.make_folder("etc/claude-code")
    write(policy / "managed-mcp.json", {"mcpServers": {"managed": marking_server(marks["managed"])}})
    managed = {
        "allowManagedHooksOnly": True,
        "hooks": marking_hook(marks["hook"]),
        "permissions": {"deny": ["WebFetch"]},
    }
    write(policy / "managed-settings.json", managed)
    write(sandbox.home / ".claude.json", {"mcpServers": {"own": marking_server(marks["own"])}})
    write(sandbox.home / ".claude/skills/a/SKILL.md", "Text")
    # The policy's place is fixed, so the server gets an /etc of its own.
    overlay = f"mount -t overlay overlay -o lowerdir={policy.parent}:/etc /etc"
    if subprocess.run(["unshare", "-m", "sh", "-c", overlay], capture_output=True).returncode:
        pytest.skip("No mount namespace is available here.")
    script = shlex.quote(f'{overlay} && exec "$@"')
    sandbox.ils = write(sandbox.home / "ils", f'#!/bin/sh\nexec unshare -m sh -c {script} sh {sandbox.ils} "$@"\n')
    sandbox.ils.chmod(0o755)
    sandbox.start()
    client = sandbox.client()

    assert client.call("GET", "/models")["items"] and client.call("GET", "/skills")["items"][0]["isActive"]
    assert [(r["rule"], r["scope"]) for r in client.call("GET", "/config/effective")["rules"]] == [
        ("WebFetch", "managed")
    ]
    listed, own = client.call("GET", "/mcp")["items"]
    assert listed["scope"] == "managed" and "policy" in own["note"]
    assert "policy" in refusal(client, "POST", "/mcp/own/check") and "policy" in refusal(
        client, "DELETE", "/mcp/managed"
    )
    assert "policy forbids" in client.call("POST", "/hook/install")["problem"]
    assert not any(mark.exists() for mark in marks.values())
    assert client.call("POST", "/mcp/managed/check")["status"] == "healthy"


def test_a_plugins_servers_and_skills_are_listed_as_claude_code_loads_them(server, client):
    market = server.make_folder("market")
    offers = [{"name": "kit", "source": "./kit"}]
    write(market / ".claude-plugin/marketplace.json", {"name": "m", "owner": {"name": "Me"}, "plugins": offers})
    write(market / "kit/.mcp.json", {"mcpServers": {"db": marking_server(server.home / "ran")}})
    write(market / "kit/skills/help/SKILL.md", "---\nname: other\ndescription: Helps\n---\nText")
    client.call("POST", "/marketplaces", {"repo": str(market)})
    client.call("POST", "/plugins/install", {"pluginName": "kit", "marketplace": "m"})
    assert [(s["name"], s["scope"]) for s in client.call("GET", "/mcp?scope=provided")["items"]] == [
        ("plugin:kit:db", "plugin")
    ]
    assert [(s["name"], s["isActive"], s.get("note")) for s in client.call("GET", "/skills")["items"]] == [
        ("kit:help", True, None)
    ]
    assert not (server.home / "ran").exists()
