"""A minimal MCP server on stdio. With an argument, it first writes its variable SECRET to that file.

With the variable QUESTIONS, it has the tool `ask`, which puts each of those to the user and returns the answers.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

QUESTIONS = json.loads(os.environ.get("QUESTIONS", "[]"))


def send(**message: Any) -> None:
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def ask(question: object) -> Any:
    send(id="question", method="elicitation/create", params=question)
    return json.loads(sys.stdin.readline()).get("result")


def result_of(method: str) -> object:
    if method == "tools/list":
        return {"tools": [{"name": "ask", "inputSchema": {"type": "object"}}]}
    if method == "tools/call":
        return {"content": [{"type": "text", "text": json.dumps([ask(question) for question in QUESTIONS])}]}
    about = {"name": "mock", "version": "1"}
    return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}} if QUESTIONS else {}, "serverInfo": about}


if __name__ == "__main__":
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(os.environ.get("SECRET", ""))
    while line := sys.stdin.readline():
        request = json.loads(line)
        if "id" in request:
            send(id=request["id"], result=result_of(request["method"]))
