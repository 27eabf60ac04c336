"""Checks on what happens outside the browser."""

import json
import subprocess

import pytest


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state != "" and not state.startswith("Z")


def refusal(client, method, path, body=None):
    """The status and the body of a call that must fail."""
    with pytest.raises(RuntimeError) as failure, client.request(method, path, body):
        pass
    return str(failure.value).partition(": ")[2]


def turn(client, session, prompt, answer=lambda permission: "allow"):
    """Runs a turn to its end, and returns the approvals that it asked for and the results of its tools."""
    asked, results = [], []
    for event in client.chat(session, prompt):
        if event["type"] == "permission" and event["toolName"] != "ProjectMCPServer":
            asked.append(event)
            client.call("POST", f"/chat/permission/{event['requestId']}", {"decision": answer(event)})
        elif event["type"] == "user":
            results += [block["content"] for block in event["content"] if block["type"] == "toolResult"]
    return asked, results


def write(path, content):
    """Anything but text is written as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def new_session(client, folder, trust=True):
    return client.call("POST", "/sessions", {"path": str(folder), "trust": trust})
