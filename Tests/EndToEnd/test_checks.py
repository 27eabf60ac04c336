"""A project's check: its results, its limits, and what happens unasked."""

import json
import signal
from pathlib import Path

import pytest

from sandbox.checkout import Checkout, allow_scripts
from sandbox.push import PushService, Subscriber
from sandbox.waiting import eventually


def set_check(work, **check):
    return work.client.call("PUT", f"/projects/{work.session['projectId']}/check", check)


def status(work):
    return work.session.get("check", {}).get("status")


def wait_for(work, wanted):
    eventually(lambda: status(work) == wanted)


def test_only_a_confirmed_command_runs_and_its_result_holds_for_those_files_only(repository):
    work = repository({"Makefile": "\ufefftest:\r\n\ttrue\r\n", "state": "bad\n"})
    assert work.client.call("GET", f"/projects/{work.session['projectId']}/check") == {"suggestion": "make test"}
    with pytest.raises(RuntimeError, match="no check command"):
        work.call("POST", "/check")
    with pytest.raises(RuntimeError, match="also runs unasked"):
        set_check(work, command="true", fixAttempts=1)
    set_check(
        work, command=r"date +%N > report; yes | head -c 9999999; printf '\033[31mold\rsee @.env\n'; grep good state"
    )
    work.turn("echo worse > state")
    assert status(work) is None

    work.call("POST", "/check")
    wait_for(work, "failed")
    run = work.call("GET", "/check")
    assert run["exitCode"] == 1 and run["output"].endswith("y\nsee @.env\n") and len(run["output"]) <= 65536
    (work.folder / ".env").write_text("KEY=hidden\n")
    work.expect("check failed", "rm .env; echo good > state")
    work.call("POST", "/check/send")
    eventually(lambda: work.session["status"] == "idle" and status(work) == "stale")
    sent = json.dumps(work.sandbox.model.requests[-1]["messages"])
    assert "grep good state" in sent and "hidden" not in sent

    work.call("POST", "/check")
    wait_for(work, "passed")
    (work.folder / "state").write_text("edited by hand\n")
    wait_for(work, "stale")
    (work.folder / "state").write_text("good\n")
    assert work.call("GET", "/check")["status"] == "passed"


def test_a_check_ends_with_all_its_processes_when_stopped_or_out_of_time(repository):
    work = repository({".gitignore": "pid\n"})
    pid = work.folder / "pid"
    for limit, ending in [(600, "stopped"), (1, "failed")]:
        pid.unlink(missing_ok=True)
        set_check(work, command="cat; sleep 600 & echo $! > pid; echo waiting; wait", timeLimitSeconds=limit)
        work.call("POST", "/check")
        eventually(lambda: work.call("GET", "/check")["output"] == "waiting\n")
        if ending == "stopped":
            work.call("POST", "/check/stop")
        wait_for(work, ending)
        eventually(lambda: not Path(f"/proc/{pid.read_text().strip()}/cwd").exists())
    assert "time limit" in work.session["check"]["reason"]


def test_unasked_checks_send_failures_a_limited_number_of_times_and_the_alert_tells_the_result(sandbox):
    push = PushService()
    sandbox.environment["ILS_PUSH_ORIGIN"] = push.origin
    allow_scripts(sandbox)
    sandbox.start()
    client = sandbox.client()
    phone = Subscriber(push)
    client.call("PUT", "/alerts/push", phone.subscription)
    alert = lambda number: eventually(lambda: phone.alerts[number - 1 :])[-1]["title"]  # noqa: E731
    work = Checkout(sandbox, client, sandbox.project)
    set_check(
        work, command="while [ -e ~/pause ]; do sleep 0.1; done; grep good state", runsUnasked=True, fixAttempts=2
    )
    work.expect("check failed", "echo try >> state")
    work.turn("echo bad > state")
    assert alert(1) == "Claude has finished: check failed"
    assert (work.folder / "state").read_text() == "bad\ntry\ntry\n" and status(work) == "failed"

    work.turn()
    assert alert(2) == "Claude has finished: check failed"
    (sandbox.home / "pause").touch()
    work.turn("echo good > state")
    wait_for(work, "running")
    sandbox.stop(signal.SIGTERM)
    (sandbox.home / "pause").unlink()
    sandbox.start()
    assert alert(3) == "Claude has finished: check passed"
    push.close()
