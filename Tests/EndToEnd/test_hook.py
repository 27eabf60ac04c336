"""The prompts of a plain `claude` in a terminal, answered through ILS."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.external_terminal import ASKS, ExternalTerminal
from sandbox.home import CLAUDE, TESTED_BUILD, Sandbox
from sandbox.model import propose, text, tool
from sandbox.push import PushService, Subscriber
from sandbox.waiting import eventually

QUESTION = {
    "question": "Which colour?",
    "header": "Colour",
    "multiSelect": False,
    "options": [{"label": "Teal", "description": "Calm"}, {"label": "Plum", "description": "Rich"}],
}


@pytest.fixture(scope="module")
def push():
    service = PushService()
    yield service
    service.close()


@pytest.fixture(scope="module")
def hooked(push):
    with Sandbox(TESTED_BUILD) as server:
        server.environment["ILS_PUSH_ORIGIN"] = push.origin
        assert server.run("hook", "install").returncode == 0
        server.start()
        yield server


@pytest.fixture(scope="module")
def api(hooked):
    return hooked.client()


@pytest.fixture(scope="module")
def external(hooked):
    with ExternalTerminal(hooked) as external:
        yield external


def say(external, prompt, *steps):
    external.sandbox.model.script = {**external.sandbox.model.script, prompt: list(steps)}
    external.type(prompt)


def run(command):
    return [tool("Bash", command=command)]


def cards(api):
    return api.call("GET", "/chat/permissions")["items"]


def answer(api, card, decision):
    api.call("POST", f"/chat/permission/{card['requestId']}", {"decision": decision})


def last_told(server):
    return json.dumps(server.model.requests[-1]["messages"][-2:])


def hook_runs(server):
    processes = subprocess.run(["ps", "-A", "-ww", "-o", "args"], capture_output=True, text=True).stdout
    return f"ILS_HOME='{server.home}/" in processes


@pytest.fixture(scope="module")
def lingering():
    """A prompt on a server of its own, and when it was seen."""
    with Sandbox(TESTED_BUILD) as server:
        server.run("hook", "install")
        server.start()
        api = server.client()
        with ExternalTerminal(server) as external:
            say(external, "Linger", run("touch late"))
            (card,) = eventually(lambda: cards(api))
            yield server, api, card, time.monotonic()


@pytest.fixture(scope="module")
def unheard():
    """A hook that asks a suspended server."""
    with Sandbox(TESTED_BUILD) as server:
        server.start()
        server.server.send_signal(signal.SIGSTOP)
        environment = {**server.environment, "ILS_HOME": str(server.home / ".ils")}
        command = [TESTED_BUILD, "hook", "ask"]
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as hook:
            yield hook
            server.server.send_signal(signal.SIGCONT)


# The two that need time to pass start here, and are looked at last.
@pytest.mark.usefixtures("lingering", "unheard")
def test_a_browser_approves_denies_and_answers(hooked, external, phone):
    browser.pair(phone, hooked)
    phone.goto(f"{hooked.url}/inbox")
    say(external, "Make one", run("touch one"), [text("Made it.")])
    expect(phone.locator(".inbox-entry")).to_contain_text("touch one")
    expect(phone.locator(".inbox-entry .title")).to_contain_text("app · ")
    external.wait_for(ASKS)
    phone.get_by_role("button", name="Allow", exact=True).click()
    external.wait_for("Made it.")
    assert (hooked.project / "one").exists()

    say(external, "Make two", run("touch two"), [text("Left it.")])
    expect(phone.locator(".inbox-entry")).to_contain_text("touch two")
    phone.locator(".inbox-entry .title").click()
    expect(phone.locator(".external-session")).to_be_visible()
    expect(phone.get_by_text("waiting for an answer in the terminal")).to_have_count(0)
    phone.get_by_label("Reason").fill("Not today")
    phone.get_by_role("button", name="Deny").click()
    external.wait_for("Left it.")
    assert not (hooked.project / "two").exists() and "Not today" in last_told(hooked)

    say(external, "Ask me", [tool("AskUserQuestion", questions=[QUESTION])], [text("Noted.")])
    phone.get_by_role("radio", name="Plum").check()
    phone.get_by_role("button", name="Answer").click()
    external.wait_for("Noted.")
    assert 'Which colour?\\"=\\"Plum' in last_told(hooked)

    say(external, "Run twice", run("python3 -m this"), run("python3 -m this"), [text("Ran both.")])
    phone.get_by_role("button", name="ask again").click()
    external.wait_for("Ran both.")

    external.type("/plan")
    external.wait_for("plan mode on")
    say(external, "Think first", *propose("Paint the shed"), [text("Painting.")])
    expect(phone.locator(".approval")).to_contain_text("Paint the shed")
    phone.get_by_role("button", name="Approve").click()
    external.wait_for("Painting.")
    expect(phone.locator(".approval")).to_have_count(0)
    # A page that is only closed counts as looked at for a while longer.
    with phone.expect_response(
        lambda reply: reply.url.endswith("/presence") and "sessionId" not in reply.request.post_data
    ):
        phone.evaluate("""Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"))""")


def test_a_card_answered_in_the_terminal_goes_and_the_next_one_stays(hooked, external, api):
    slow = "touch first; until [ -e go ]; do sleep 0.1; done"
    say(external, "Two in a row", run(slow) + run("touch second"), [text("Both done.")])
    (first,) = eventually(lambda: cards(api))
    assert hook_runs(hooked)
    external.answer("Enter")
    eventually((hooked.project / "first").exists)
    with pytest.raises(RuntimeError, match="409"):
        answer(api, first, "deny")
    eventually(lambda: not cards(api) and not hook_runs(hooked))
    (hooked.project / "go").touch()
    (second,) = eventually(lambda: cards(api))
    assert second["toolInput"] == {"command": "touch second"}
    external.answer("Escape")
    eventually(lambda: not cards(api) and not hook_runs(hooked))


def test_a_long_call_does_not_keep_the_card_of_another(hooked, external, api):
    contents = {"short": "x", "long": "x" * 65_000}
    writes = [tool("Write", file_path=str(hooked.project / name), content=contents[name]) for name in contents]
    say(external, "Write both", writes, [text("Wrote them.")])
    eventually(lambda: cards(api))
    external.answer("Enter", to="Do you want to create")
    eventually(lambda: [card["toolInput"]["content"] for card in cards(api)] == [contents["long"]])
    answer(api, cards(api)[0], "deny")
    external.wait_for("Wrote them.")


def test_of_two_prompts_at_once_only_the_answered_one_goes(hooked, external, api):
    # Reading a pipe takes until it is written to, so the call that was allowed has no result yet.
    files = [hooked.home / name for name in ("alpha", "beta")]
    for file in files:
        os.mkfifo(file)
    say(external, "Read both", [tool("Bash", command=f"cat {file}") for file in files], [text("Read them.")])
    eventually(lambda: len(cards(api)) == 2)
    external.answer("Enter")
    eventually(lambda: len(cards(api)) == 1)
    answer(api, cards(api)[0], "allow")
    for file in files:
        file.write_text(f"Inside {file.name}")
    external.wait_for("Read them.")
    assert "Inside alpha" in last_told(hooked) and "Inside beta" in last_told(hooked)


def delegate(external, work, first, *steps):
    """Starts a background subagent, which is held before its first call."""
    external.sandbox.model.released.clear()
    external.sandbox.model.script[work] = [[text("Wait. ", then="Now."), *first], *steps]
    agent = tool("Agent", description="Side", prompt=work, subagent_type="general-purpose")
    say(external, f"Delegate {work.lower()}", [agent], [text(f"Passed on {work.lower()}.")])
    external.wait_for(f"Passed on {work.lower()}.")


@pytest.fixture
def subscribed(api, push):
    """Without the endings of turns, whose alerts would be held back into the next test."""
    api.call("PUT", "/alerts", {"terminalTurns": False})
    api.call("PUT", "/alerts/push", Subscriber(push).subscription)
    yield
    api.call("DELETE", "/alerts/push")
    api.call("PUT", "/alerts", {"terminalTurns": True})


@pytest.mark.parametrize("case", ["Typing", "Unreachable"])
def test_a_subagent_asks_the_terminal_of_someone_who_types_or_gets_no_alerts(hooked, external, api, request, case):
    delegate(external, f"{case} work", run(f"touch {case}"))
    if case == "Typing":
        request.getfixturevalue("subscribed")
        external.note_typing(seconds_ago=0)
    else:
        external.leave()
    hooked.model.released.set()
    external.wait_for(ASKS)
    assert not cards(api)
    external.answer("Enter")
    eventually((hooked.project / case).exists)


def test_a_subagent_asks_through_ils_until_someone_is_in_the_terminal(hooked, external, api, subscribed):
    delegate(external, "Side work", run("touch by-phone"), run("touch by-terminal"))
    external.leave()
    hooked.model.released.set()
    answer(api, eventually(lambda: cards(api))[0], "allow")
    eventually((hooked.project / "by-phone").exists)
    assert eventually(lambda: cards(api))[0]["toolInput"] == {"command": "touch by-terminal"}
    external.press("Right")
    external.wait_for(ASKS)
    assert not cards(api)
    external.answer("Enter")
    eventually((hooked.project / "by-terminal").exists)


def test_a_terminal_that_was_left_raises_alerts(hooked, external, api, push):
    eventually(lambda: external.status == "idle")
    subscriber = Subscriber(push)
    api.call("PUT", "/alerts/push", subscriber.subscription)
    say(external, "Alert me", run("touch alerted"), [text("All is well.")])
    (card,) = eventually(lambda: cards(api))
    assert subscriber.alerts == []
    external.leave()
    assert eventually(lambda: subscriber.alerts)[0]["requestId"] == card["requestId"]
    answer(api, card, "allow")
    assert eventually(lambda: subscriber.alerts[1:])[0]["body"].startswith("All is well.\napp · ")
    say(external, "Hit the limit", {"status": 429})
    external.wait_for("scripted failure")
    external.leave()
    assert eventually(lambda: subscriber.alerts[2:])[0]["title"] == "Claude has hit a limit"
    api.call("DELETE", "/alerts/push")


def test_own_chats_and_scripts_are_not_asked_through_the_hook(hooked, api):
    hooked.model.script["Show all"] = [run("env > env.txt")]
    session = api.call("POST", "/sessions", {"path": str(hooked.project), "trust": True})["id"]
    asked = 0
    for event in api.chat(session, "Show all"):
        if event["type"] == "permission":
            asked += 1
            eventually(lambda: not hook_runs(hooked))
            assert len(cards(api)) == 1
            answer(api, event, "allow")
    assert asked == 1
    seen = (hooked.project / "env.txt").read_text() + (hooked.home / ".claude/settings.json").read_text()
    assert "ils_" not in seen

    command = [CLAUDE, "-p", "Show all", "--permission-mode", "default"]
    subprocess.run(command, env=hooked.environment, cwd=hooked.project, input="", check=True, timeout=20)


def test_with_ils_down_the_terminal_asks_as_ever(hooked, external, api):
    say(external, "Stop meanwhile", run("touch stopped"), run("touch down"), [text("Got through.")])
    eventually(lambda: cards(api))
    hooked.stop()
    for name in ("stopped", "down"):
        external.wait_for(f"touch {name}")
        external.answer("Enter")
        eventually((hooked.project / name).exists)
    external.wait_for("Got through.")
    assert "hook" not in external.screen.split("Stop meanwhile")[-1].lower()
    eventually(lambda: not hook_runs(hooked))
    hooked.start()


def test_a_waiting_prompt_returns_to_the_inbox_after_a_restart(hooked, external, api):
    say(external, "Restart meanwhile", run("touch restarted"), [text("Went on.")])
    (before,) = eventually(lambda: cards(api))
    hooked.stop(signal.SIGKILL)
    hooked.start()
    (after,) = eventually(lambda: cards(api))
    assert after["requestId"] == before["requestId"]
    answer(api, after, "allow")
    external.wait_for("Went on.")


def test_what_a_terminal_adds_while_ils_is_down_is_not_written_over(hooked, external, api):
    hooked.model.script["Repeat"] = [[tool("CronCreate", cron="0 0 1 1 *", prompt="Tick", recurring=True)]]
    session = api.call("POST", "/sessions", {"path": str(hooked.project), "trust": True})["id"]
    list(api.chat(session, "Repeat"))
    eventually(lambda: api.call("GET", "/schedules")["items"])
    hooked.stop()
    with ExternalTerminal(hooked, f"--resume={session}") as second:
        second.type("Typed meanwhile")
        second.wait_for("Hello from the mock.")
        (transcript,) = hooked.home.glob(f".claude/projects/*/{session}.jsonl")
        eventually(lambda: "Hello from the mock." in transcript.read_text())
        note = hooked.home / f".claude/sessions/{second.describe('#{pane_pid}')}.json"
    eventually(lambda: not note.exists())
    hooked.start()
    list(api.chat(session, "Back on the phone"))
    assert "Typed meanwhile" in json.dumps(hooked.model.requests[-1]["messages"])
    api.call("DELETE", f"/sessions/{session}")


def test_a_terminal_that_only_opens_a_session_stops_nothing_until_it_sends(hooked, external, api):
    hooked.model.released.clear()
    hooked.model.script["Keep going"] = [[text("Going. ", then="Gone.")]]
    session = api.call("POST", "/sessions", {"path": str(hooked.project), "trust": True})["id"]
    list(api.chat(session, "A first turn"))
    api.call("POST", f"/sessions/{session}/messages", {"prompt": "Keep going"})
    with ExternalTerminal(hooked, f"--resume={session}") as second:
        eventually(lambda: "open in a terminal too" in json.dumps(api.call("GET", f"/sessions/{session}/messages")))
        eventually(lambda: second.status == "idle")
        assert api.call("GET", f"/sessions/{session}")["status"] == "running"
        second.type("From the terminal")
        eventually(lambda: api.call("GET", f"/sessions/{session}").get("isLive"))
    hooked.model.released.set()


OWN_HOOK = '{"matcher": "Bash",  "hooks": [{"type": "command", "command": "say hi"}]}'


@pytest.mark.parametrize(
    "before",
    [
        None,
        '{"hooks": {}, "model": "opus"}',
        '\ufeff{\r\n\t"model": "opus"\r\n}\r\n',
        f'{{\n    "hooks": {{\n        "PermissionRequest": [\n            {OWN_HOOK}\n        ]\n    }}\n}}\n',
    ],
)
def test_removing_leaves_the_settings_byte_for_byte(sandbox, before):
    file = sandbox.make_folder(".claude") / "settings.json"
    if before:
        file.write_bytes(before.encode())
    for _ in range(2):
        assert sandbox.run("hook", "install").returncode == 0
    assert file.read_text().count("hook ask") == 2
    assert sandbox.run("hook", "remove").stdout == "The hook is removed.\n"
    assert (file.read_bytes().decode() if file.exists() else None) == before


def test_a_moved_binary_is_harmless_noticed_and_repaired(sandbox):
    sandbox.environment["ILS_HOME"] = str(sandbox.home / "it' 's $HOME")
    file = sandbox.make_folder(".claude") / "settings.json"
    sandbox.ils = shutil.copy(TESTED_BUILD, sandbox.make_folder("o'dd `place`"))
    sandbox.run("hook", "install")
    sandbox.start()
    api = sandbox.client()
    assert api.call("GET", "/hook") == {"isInstalled": True}
    command = json.loads(file.read_text())["hooks"]["PermissionRequest"][0]["hooks"][0]["command"]

    def run_hook(line):
        done = subprocess.run(["sh", "-c", line], env=sandbox.environment, input="{}", capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert run_hook(command.replace("hook ask", "address")) == (0, sandbox.url + "\n")
    shutil.rmtree(sandbox.home / "o'dd `place`")
    assert run_hook(command) == (0, "")
    assert "no longer there" in api.call("GET", "/hook")["problem"]
    sandbox.ils = TESTED_BUILD
    sandbox.run("hook", "install")
    assert api.call("GET", "/hook") == {"isInstalled": True}
    assert [change["summary"] for change in api.call("GET", "/config/history")["items"]] == [
        "Installed the hook for external sessions"
    ] * 2

    file.write_text('{"model": }')
    refusal = sandbox.run("hook", "install")
    assert refusal.returncode == 1 and "Line 1" in refusal.stderr and file.read_text() == '{"model": }'


def test_the_hook_outwaits_a_user_but_not_a_suspended_server(lingering, unheard):
    server, api, card, seen_at = lingering
    # Longer than the hook bears with silence.
    eventually(lambda: time.monotonic() - seen_at > 12)
    answer(api, card, "allow")
    eventually((server.project / "late").exists)
    assert (unheard.communicate(timeout=20)[0], unheard.returncode) == (b"", 0)
