"""A `claude` for faults that the real one cannot be made to show. The prompt names the fault.

It reports its activity, each message's stages and each turn's cost like the real one, and answers no control request.
"""

import json
import os
import signal
import subprocess
import sys
import time
import uuid


def emit(message, piece=None):
    line = json.dumps(message, ensure_ascii=False).encode() + b"\n"
    for start in range(0, len(line), piece or len(line)):
        sys.stdout.buffer.write(line[start : start + (piece or len(line))])
        sys.stdout.buffer.flush()
        if piece == 1:
            time.sleep(0.001)


def delta(text, piece=None):
    event = {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}
    emit({"type": "stream_event", "event": event}, piece)


def say(text, piece=None):
    message = {"id": uuid.uuid4().hex, "content": [{"type": "text", "text": text}]}
    emit({"type": "assistant", "uuid": str(uuid.uuid4()), "message": message}, piece)


def ask(request_id):
    request = {"subtype": "can_use_tool", "tool_name": "Bash", "input": {"command": request_id}}
    emit({"type": "control_request", "request_id": request_id, "request": request})


def two_approvals():
    ask("first")
    ask("second")
    replies = (message["response"] for message in map(json.loads, sys.stdin) if "response" in message)
    answers = [next(replies), next(replies)]
    say(" ".join(f"{answer['request_id']}:{answer['response']['behavior']}" for answer in answers))


def stubborn():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for name, detached in ("in-group", False), ("own-group", True):
        child = subprocess.Popen(["sleep", "99"], start_new_session=detached)
        with open(os.path.join(os.environ["HOME"], name), "w") as file:
            file.write(str(child.pid))
    delta("Never finished")
    time.sleep(99)


def garbage():
    sys.stdout.buffer.write(b'not json\n[1]\n{"type":"from_the_future"}\n{"type":"assistant","message":7}\n')
    sys.stdout.buffer.write(b'{"type":"assistant","uuid":"cut","message":{"content":"Cut \\ud83d \xff"}}\n')


def rate_limit(resets_at=4102444800):
    emit({"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": resets_at}})
    return {"is_error": True, "api_error_status": 429, "result": "You've hit your limit"}


def flood():
    """Twice what the backlog of a stream and the socket's buffer hold together."""
    for _ in range(1600):
        delta("x" * 10_000)
        time.sleep(0.001)
    say("Flooded")


TURN_COST = {"model_usage_since_last_result": {"scripted": {"costUSD": 0.25}}}
FAULTS = {
    "two approvals": two_approvals,
    "stubborn": stubborn,
    "garbage": garbage,
    "rate limit": rate_limit,
    "limit for an hour": lambda: rate_limit(time.time() + 3600),
    "flood": flood,
    "huge line": lambda: say("x" * 10_000_000, piece=4096),
    "endless line": lambda: say("x" * 70_000_000),
    "split emoji": lambda: delta("a😀\u2028b\u2029\u0085c", piece=1),
    "refuse to start": lambda: sys.exit("error: unknown option"),
}


def chat():
    total = 0
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] != "user":
            continue
        prompt = message["message"]["content"]
        if prompt == "silence":
            time.sleep(99)
        emit({"type": "system", "subtype": "session_state_changed", "state": "running"})
        emit({"type": "command_lifecycle", "command_uuid": message["uuid"], "state": "started"})
        emit({"type": "system", "subtype": "init"})
        ending = FAULTS.get(prompt, lambda: say("ok"))() or {}
        total += 0.25
        emit({"type": "result", "subtype": "success", "total_cost_usd": total, **TURN_COST, **ending})
        emit({"type": "command_lifecycle", "command_uuid": message["uuid"], "state": "completed"})
        emit({"type": "system", "subtype": "session_state_changed", "state": "idle"})


if "--version" in sys.argv:
    print("9.0.0 (scripted)")
elif "-p" in sys.argv:
    chat()
