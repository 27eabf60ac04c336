"""A mock of the Messages API on loopback, which answers from a script.

A script maps a piece of a prompt to its steps; step N answers the Nth model call after that prompt. A step is a list
of blocks, or {"status": 429} for a failure, with "model" if only that model should fail.

For tests in other languages, `python model.py` answers each line `start SCRIPT.json` with a new mock's port, until the
line `stop PORT`. There, GET /requests lists the chats' calls so far and POST /release lets held replies go on.
"""

import json
import re
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Step = list[Json] | Json
Script = dict[str, list[Step]]

# The key under which a script answers the CLI's request for a session's title.
TITLE = "(title)"
# In a tool's arguments, stands for the file that the CLI has told the model to write its plan to.
PLAN_FILE = "(plan file)"
DELTA_LENGTH = 12
HOLD_LIMIT_SECONDS = 60
ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error", 529: "overloaded_error"}


def text(words: str, delay: float = 0, then: str | None = None) -> Json:
    """With `then`, the reply is held after `words` until it is released, and ends with `then`."""
    return {"type": "text", "text": words, "delay": delay, "then": then}


def think(words: str) -> Json:
    return {"type": "thinking", "thinking": words}


def tool(name: str, /, **arguments: Any) -> Json:
    return {"type": "tool_use", "name": name, "input": arguments}


def plan_headers(used: float, resets_at: int) -> dict[str, str]:
    """How the API tells a subscriber about the five-hour window, which is used up at 1, and the weekly one."""
    fields = {
        "status": "rejected" if used >= 1 else "allowed",
        "reset": resets_at,
        "representative-claim": "five_hour",
        "5h-utilization": used,
        "5h-reset": resets_at,
        "7d-utilization": used / 4,
        "7d-reset": resets_at + 3 * 86400,
    }
    return {f"anthropic-ratelimit-unified-{name}": str(value) for name, value in fields.items()}


def propose(plan: str) -> list[Step]:
    """The CLI puts a plan to the user only once it is in its file."""
    return [[tool("Write", file_path=PLAN_FILE, content=plan)], [tool("ExitPlanMode")]]


def with_plan_file(step: Step, request: Json) -> Step:
    written = json.dumps(step)
    if PLAN_FILE in written and (path := re.search(r"/[\w/.-]+/plans/[\w-]+\.md", json.dumps(request["messages"]))):
        step = json.loads(written.replace(PLAN_FILE, path[0]))
    return step


def typed_texts(message: Json) -> list[str]:
    """What a person wrote in a message, as opposed to tool results and the CLI's reminders."""
    content = message["content"]
    parts = [content] if isinstance(content, str) else [b["text"] for b in content if b["type"] == "text"]
    return [part for part in parts if not part.startswith("<system-reminder>")]


class Model(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, script: Script, fallback: Step | None = None) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script
        self.fallback = fallback or [text("Hello from the mock.")]
        self.delta_length = DELTA_LENGTH
        self.requests: list[Json] = []
        self.released = threading.Event()
        # Sent with every answer, such as those of `plan_headers`.
        self.headers: dict[str, str] = {}
        # What every reply reports, besides its 50 tokens of output.
        self.usage: Json = {"input_tokens": 1000}
        # When each text delta left, by time.perf_counter().
        self.delta_times: list[float] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # The CLI hangs up whenever it is interrupted.
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)

    def step_for(self, request: Json) -> Step:
        """Chooses by content, because the CLI makes calls of its own between a script's steps."""
        if not request.get("tools"):
            wants_title = "title" in json.dumps(request.get("output_config")) and TITLE in self.script
            return self.script[TITLE][0] if wants_title else [text("ok")]
        calls_since_prompt = 0
        for message in reversed(request["messages"]):
            if message["role"] == "assistant":
                calls_since_prompt += 1
            elif message["role"] == "user" and (typed := typed_texts(message)):
                return self.step_after(typed[-1], calls_since_prompt)
        return self.fallback

    def step_after(self, prompt: str, call: int) -> Step:
        if "<summary>" in prompt and "TEXT ONLY" in prompt:
            return [text("<summary>A summary from the mock.</summary>")]
        for key, steps in self.script.items():
            if key in prompt:
                return steps[call] if call < len(steps) else [text("Done.")]
        return self.fallback


class Handler(BaseHTTPRequestHandler):
    server: Model
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def end_headers(self) -> None:
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def do_GET(self) -> None:
        self.send_json(200 if self.path == "/requests" else 404, self.server.requests)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if self.path == "/release":
            self.server.released.set()
            self.send_json(200, {})
        elif "count_tokens" in self.path:
            self.send_json(200, {"input_tokens": 100})
        else:
            if request.get("tools"):
                self.server.requests.append(request)
            self.answer(request, with_plan_file(self.server.step_for(request), request))

    def answer(self, request: Json, step: Step) -> None:
        if isinstance(step, dict) and step.get("model", "") in request["model"]:
            error = {"type": ERROR_TYPES.get(step["status"], "api_error"), "message": "scripted failure"}
            self.send_json(step["status"], {"type": "error", "error": error})
            return
        blocks = step if isinstance(step, list) else [text(f"Served by {request['model']}.")]
        message = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [],
            "usage": {**self.server.usage, "output_tokens": 1},
        }
        if request.get("stream"):
            self.stream(message, blocks)
        else:
            content = [{"type": "text", "text": block["text"]} for block in blocks if "text" in block]
            self.send_json(200, {**message, "stop_reason": "end_turn", "content": content})

    def stream(self, message: Json, blocks: list[Json]) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.send_event("message_start", message=message)
        for index, block in enumerate(blocks):
            self.send_event("content_block_start", index=index, content_block=opening(block))
            for delta in self.deltas(block):
                self.send_event("content_block_delta", index=index, delta=delta)
            self.send_event("content_block_stop", index=index)
        reason = "tool_use" if any(block["type"] == "tool_use" for block in blocks) else "end_turn"
        self.send_event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 50})
        self.send_event("message_stop")

    def deltas(self, block: Json) -> Iterator[Json]:
        if block["type"] == "thinking":
            yield {"type": "thinking_delta", "thinking": block["thinking"]}
            yield {"type": "signature_delta", "signature": "c2lnbmVk"}
        elif block["type"] == "tool_use":
            yield {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        else:
            yield from self.text_deltas(block["text"], block.get("delay", 0))
            if block.get("then") is not None:
                self.server.released.wait(HOLD_LIMIT_SECONDS)
                yield from self.text_deltas(block["then"], block.get("delay", 0))

    def text_deltas(self, words: str, delay: float) -> Iterator[Json]:
        length, began = self.server.delta_length, time.perf_counter()
        for count, start in enumerate(range(0, len(words), length), 1):
            self.server.delta_times.append(time.perf_counter())
            yield {"type": "text_delta", "text": words[start : start + length]}
            if delay:
                # By the clock, so that the time spent on sending does not slow the pace.
                time.sleep(max(0, began + count * delay - time.perf_counter()))

    def send_event(self, name: str, **fields: Any) -> None:
        self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode())

    def send_json(self, status: int, value: Any) -> None:
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def opening(block: Json) -> Json:
    if block["type"] == "tool_use":
        return {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": block["name"], "input": {}}
    return {"type": block["type"], block["type"]: ""}


def main() -> None:
    mocks: dict[str, Model] = {}
    for line in sys.stdin:
        order, argument = line.rstrip("\n").split(" ", 1)
        if order == "start":
            mock = Model(json.loads(Path(argument).read_text()))
            mocks[str(mock.server_port)] = mock
        else:
            mock = mocks.pop(argument)
            mock.close()
        print(mock.server_port, flush=True)


if __name__ == "__main__":
    main()
