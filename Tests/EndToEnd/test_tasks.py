"""Commands and subagents beside the conversation."""

import json
import signal
import sqlite3
import uuid
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.checkout import Checkout, allow_scripts, shell_step
from sandbox.model import text, tool
from sandbox.waiting import eventually

SERVE = "python3 -m http.server --bind 127.0.0.1 0"


def command(sandbox, name, script, **options):
    return shell_step(sandbox, script, description=name, **options)


def tasks(work):
    return {task["description"]: task for task in work.call("GET", "/tasks")["items"]}


def send(work, prompt, *steps):
    work.expect(prompt, *steps)
    return work.call("POST", "/messages", {"prompt": prompt})["messageId"]


def test_tasks_outlast_stop_a_rewind_a_new_model_and_a_restart(sandbox):
    allow_scripts(sandbox)
    sandbox.start()
    work = Checkout(sandbox, sandbox.client(), sandbox.project)
    first = work.turn(command(sandbox, "Server", f"seq 200000; {SERVE}", run_in_background=True), prompt="One")
    work.turn(command(sandbox, "Build", "echo broken; exit 3", run_in_background=True), prompt="Two")
    eventually(lambda: tasks(work)["Server"]["ports"] and tasks(work)["Build"]["status"] == "failed")
    server = f"/tasks/{tasks(work)['Server']['id']}"
    output = work.call("GET", f"{server}/output")
    assert output["isTruncated"] and "\n200000" in output["text"] and len(output["text"]) <= 256 << 10
    with work.client.request("GET", f"/sessions/{work.id}{server}/log") as log:
        assert log.read().startswith("".join(f"{number + 1}\n" for number in range(200_000)).encode())

    eventually(lambda: work.session["status"] == "idle")
    work.call("PUT", "", {"model": "haiku"})
    for removed, kept in [(work.turn(prompt="Three"), ["One", "Two"]), (first, [])]:
        work.call("POST", "/truncate", {"messageId": removed})
        work.turn(prompt="Again")
        context = json.dumps(sandbox.model.requests[-1]["messages"])
        shown = [each["content"] for each in work.call("GET", "/messages")["items"]]
        for seen in (context, json.dumps(shown)):
            assert [word for word in ("One", "Two", "Three") if f'"{word}' in seen] == kept

    sandbox.model.script["Look around"] = [[text("Looking. ", then="Found.")]]
    agent = tool("Agent", description="Scout", prompt="Look around", subagent_type="general-purpose")
    send(work, "Delegate", [agent], [text("Meanwhile ", then="more.")])
    eventually(lambda: "Scout" in tasks(work))
    assert work.client.call("POST", f"/chat/cancel/{work.id}", {})["cancelled"]
    sandbox.stop(signal.SIGKILL)
    sandbox.start()
    states = lambda: {name: (task["status"], task.get("exitCode")) for name, task in tasks(work).items()}  # noqa: E731
    assert states() == {"Server": ("running", None), "Build": ("failed", 3), "Scout": ("running", None)}
    assert work.call("POST", f"/tasks/{tasks(work)['Scout']['id']}/stop")["status"] == "stopped"
    assert tasks(work)["Server"]["ports"] and work.session["backgroundTasks"] == 1
    work.client.call("POST", f"/chat/cancel/{work.id}", {"everything": True})
    assert states() == {"Server": ("stopped", None), "Build": ("failed", 3), "Scout": ("stopped", None)}
    assert work.call("GET", f"/tasks/{tasks(work)['Build']['id']}/output")["text"].startswith("broken")


def test_a_typed_command_reaches_a_fork_and_outlasts_a_kill_and_retry_redoes_no_other_turn(sandbox):
    allow_scripts(sandbox)
    sandbox.start()
    work = Checkout(sandbox, sandbox.client(), sandbox.project)
    messages = lambda id: work.client.call("GET", f"/sessions/{id}/messages")["items"]  # noqa: E731
    work.turn(command(sandbox, "Job", "until [ -e go ]; do sleep 0.05; done", run_in_background=True))
    (work.folder / "go").touch()
    eventually(lambda: [each.get("kind") for each in messages(work.id)][-2] == "backgroundTask")
    eventually(lambda: work.session["status"] == "idle")
    with pytest.raises(RuntimeError, match="end of a task"):
        work.call("POST", "/retry", {"messageId": messages(work.id)[-1]["id"]})

    work.call("POST", "/shell", {"command": "echo $((6 * 7)); sleep 60"})
    with closing(sqlite3.connect(sandbox.home / ".ils/state.db")) as database:
        eventually(lambda: database.execute("SELECT 1 FROM tasks WHERE output_json LIKE '%42%'").fetchall())
    sandbox.stop(signal.SIGKILL)
    sandbox.start()
    last = messages(work.id)[-1]
    assert "<bash-stdout>42" in last["content"]
    for request in ({}, {"atMessageId": last["id"]}):
        fork = work.call("POST", "/fork", request)["id"]
        assert messages(fork)[-1]["content"] == last["content"]
    list(work.client.chat(fork, "Go on"))
    assert "<bash-stdout>42" in json.dumps([each["messages"] for each in sandbox.model.requests])


def test_a_server_that_left_its_command_is_found_and_stopped(repository):
    work = repository({"a": "a\n"})
    work.turn(f"nohup timeout 60 {SERVE} >/dev/null 2>&1 &")
    eventually(lambda: tasks(work))
    (task,) = tasks(work).values()
    assert (task["kind"], len(task["ports"])) == ("process", 1)
    work.call("POST", f"/tasks/{task['id']}/stop")
    assert tasks(work) == {}


def test_output_shows_as_it_comes_and_a_typed_command_runs_without_the_model(phone, scripted, repository):
    server, client, _ = scripted
    work = repository({"a": "a\n"})
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/sessions/{work.id}")
    printing = r"printf '\033]0;title\007\033[31m<b>red\033[0m\n10%%\r\033[K90%%'"
    send(work, "Test", command(server, "Tests", f"{printing}; until [ -e go ]; do sleep 0.05; done; exit 2"))
    lines = phone.locator(".last-lines")
    expect(lines).to_have_text("<b>red\n90%")
    expect(lines.locator(".ink-1")).to_have_text("<b>red")

    box = phone.get_by_role("textbox", name="Message", exact=True)
    box.fill("!touch go; cat a; sleep 60 &")
    phone.get_by_role("button", name="Send", exact=True).click()
    expect(phone.locator(".tool.failed")).to_contain_text("Exit 2")
    expect(lines).to_have_text("a")
    eventually(lambda: work.session["status"] == "idle")
    calls = len(server.model.requests)
    lines.click()
    phone.get_by_role("button", name="Stop").click()
    expect(phone.locator("[data-region=task]")).to_contain_text("Stopped")
    assert tasks(work)["Tests"]["exitCode"] == 2

    request = {"command": "echo @a >> log; cat log; exit 4", "taskId": str(uuid.uuid4())}
    for _ in range(2):
        work.call("POST", "/shell", request)
    phone.goto(f"{server.url}/sessions/{work.id}")
    expect(phone.locator(".tool", has_text="Exit 4").locator(".output")).to_have_text("Output@a")
    eventually(lambda: work.session["status"] == "idle")
    assert len(server.model.requests) == calls
    work.turn(prompt="!rm a")
    assert "<bash-exit-code>4" in json.dumps(server.model.requests[-1]["messages"]) and (work.folder / "a").exists()

    # A record goes out ahead of a message that joins a running turn, and both reach that turn.
    send(work, "Long", "until [ -e second ]; do sleep 0.05; done", "sleep 0.3", [text("Held ", then="on.")])
    work.call("POST", "/shell", {"command": "echo Meanwhile"})
    eventually(lambda: tasks(work)["echo Meanwhile"]["status"] == "completed")
    send(work, "Steer", [text("Steered.")])
    (work.folder / "second").touch()
    eventually(lambda: "Steer" in json.dumps(server.model.requests[-1]["messages"]))
    assert "Meanwhile" in json.dumps(server.model.requests[-1]["messages"])
    with pytest.raises(RuntimeError, match="not empty"):
        work.call("POST", "/shell", {"command": " "})
