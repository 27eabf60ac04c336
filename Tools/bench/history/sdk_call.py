"""Makes one call of Anthropic's SDK and prints its time and answer: `sdk_call.py [SESSION] COUNT`.

It is a process of its own, because the SDK finds the history through the environment.
"""

import json
import sys
import time

from claude_agent_sdk import SessionMessage, get_session_messages, list_sessions


def newest_sessions(count: int) -> tuple[float, list[str]]:
    start = time.perf_counter()
    sessions = list_sessions(limit=count)
    return time.perf_counter() - start, [session.session_id for session in sessions]


def last_messages(session: str, count: int) -> tuple[float, list[str]]:
    start = time.perf_counter()
    # Its offset counts from the start, and it reads the whole file whatever the offset.
    messages = get_session_messages(session)[-count:]
    return time.perf_counter() - start, [text_of(message) for message in messages]


def text_of(message: SessionMessage) -> str:
    content = message.message["content"]
    return content if isinstance(content, str) else "".join(block.get("text", "") for block in content)


if __name__ == "__main__":
    count = int(sys.argv[-1])
    print(json.dumps(last_messages(sys.argv[1], count) if len(sys.argv) > 2 else newest_sessions(count)))
