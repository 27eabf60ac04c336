"""Builds one external session's transcript, step by step."""

import base64
import copy
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sandbox.history import rows
from sandbox.history.file import Clock, TranscriptFile, new_uuid, project_folder
from sandbox.history.tools import ToolCall
from sandbox.model import Json

SYSTEM_PROMPT_TOKENS = 14_000
CONTEXT_TOKENS = 180_000


class Transcript:
    """A session of `claude` in the folder `cwd`. Nothing is on disk until `save`, which appends what is new.

        session = Transcript(sandbox.home / ".claude", sandbox.project)
        session.prompt("Run the tests")
        session.call(bash("make test", "3 passed"))
        session.reply("They pass.")
        session.save()

    Without `start`, rows have the real time. Without `seed`, ids differ from run to run.
    """

    def __init__(
        self,
        claude_home: Path,
        cwd: Path | str,
        *,
        seed: int | str | None = None,
        start: float | None = None,
        pace: float = 5,
        model: str = "claude-opus-5-6",
        branch: str = "main",
        permission_mode: str = "default",
    ) -> None:
        self.chance = random.Random(seed)
        self.id = new_uuid(self.chance)
        self.cwd = str(cwd)
        self.model = model
        self.permission_mode = permission_mode
        self.clock = Clock(start, pace)
        common = {"isSidechain": False, "userType": "external", "entrypoint": "cli", "cwd": self.cwd}
        common |= {"sessionId": self.id, "version": rows.VERSION, "gitBranch": branch}
        path = project_folder(claude_home, self.cwd) / f"{self.id}.jsonl"
        self.file = TranscriptFile(path, common, self.clock, self.chance)
        # Of this session and its subagents, once per API message. A fork's copied rows are its origin's.
        self.tokens_by_model: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # The bytes of the subagents' files.
        self.side_size = 0
        self._started = self.clock.now()
        self._turn = 0
        self._prompt_id = new_uuid(self.chance)
        self._context = SYSTEM_PROMPT_TOKENS
        self._last_reply = ""

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def tokens(self) -> Counter[str]:
        """The totals, under the names of the API's Usage."""
        return sum(self.tokens_by_model.values(), Counter())

    def save(self) -> None:
        self.file.save()

    def prompt(self, text: str, image: bytes | None = None) -> str:
        """Adds a typed prompt, with a PNG if given, and returns its row's uuid."""
        self._turn += 1
        self._prompt_id = new_uuid(self.chance)
        content = text if image is None else [rows.text(text), rows.image(image)]
        return self.file.link(rows.typed_prompt(content, self._prompt_id, self._turn, self.permission_mode))

    def interject(self, text: str) -> str:
        """Adds a message typed in the middle of a turn."""
        return self.attach("queued_command", prompt=text, commandMode="prompt", timestamp=self.clock.timestamp())

    def attach(self, kind: str, **fields: object) -> str:
        return self.file.link({"attachment": {"type": kind, **fields}, "type": "attachment"})

    def reply(self, text: str, thinking: str = "") -> str:
        """Adds the reply that ends a turn, and returns the uuid of its last row."""
        self._last_reply = text
        return self._respond(self._preamble(text, thinking), "end_turn")[-1]

    def call(self, *calls: ToolCall, text: str = "", thinking: str = "") -> None:
        """Adds a reply that calls tools, in parallel if there are several, and their results."""
        for call, (call_id, row) in zip(calls, self._request(calls, text, thinking), strict=True):
            self._answer(call, call_id, row)

    @contextmanager
    def subagent(self, description: str, prompt: str) -> Iterator["Transcript"]:
        """Calls a subagent, whose steps the block adds. Its last reply is the call's result."""
        arguments = {"description": description, "prompt": prompt, "subagent_type": "general-purpose"}
        [(call_id, row)] = self._request([ToolCall("Agent", arguments, "")], "", "")
        agent_id = f"a{self.chance.randbytes(8).hex()}"
        path = self.path.with_suffix("") / "subagents" / f"agent-{agent_id}.jsonl"
        agent = self._continued_in(path, self.clock, isSidechain=True, agentId=agent_id)
        agent.file.link(rows.user(prompt, self._prompt_id))
        yield agent
        agent.save()
        meta = rows.line(rows.subagent_meta(description, call_id, agent.model))
        path.with_suffix(".meta.json").write_bytes(meta)
        self.side_size += agent.file.size + len(meta)
        details = {"status": "completed", "agentId": agent_id, "content": [rows.text(agent._last_reply)]}
        self._answer(ToolCall("Agent", arguments, agent._last_reply, details), call_id, row)

    def compact(self, summary: str) -> None:
        metadata = {"trigger": "auto", "preTokens": self._context}
        boundary = rows.system("compact_boundary", content="Conversation compacted", compactMetadata=metadata)
        self.file.link(boundary | {"parentUuid": None, "logicalParentUuid": self.file.leaf})
        flags = {"isVisibleInTranscriptOnly": True, "isCompactSummary": True}
        self.file.link(rows.user(summary, self._prompt_id) | flags)
        self._context = SYSTEM_PROMPT_TOKENS

    def rewind(self, uuid: str) -> None:
        """Goes on from an earlier row. What followed it stays in the file as an abandoned branch."""
        self.file.leaf = uuid

    def fork(self, start: float | None = None, pace: float = 5) -> "Transcript":
        """Saves this session, and returns a new one that begins with the same rows under the same uuids."""
        self.save()
        fork_id = new_uuid(self.chance)
        fork = self._continued_in(self.path.with_stem(fork_id), Clock(start, pace), sessionId=fork_id)
        fork.id, fork.tokens_by_model, fork.file.leaf = fork_id, defaultdict(Counter), self.file.leaf
        for row in map(json.loads, self.path.read_bytes().splitlines()):
            if row["type"] == "assistant":
                row.setdefault("requestSessionId", self.id)
            if "uuid" in row or row["type"].endswith("-title"):
                fork.file.add(row | {"sessionId": fork_id})
        return fork

    def title(self, text: str, custom: bool = False) -> None:
        """Adds the title that Claude gave, or with `custom` the user's."""
        self.note({"type": "custom-title", "customTitle": text} if custom else {"type": "ai-title", "aiTitle": text})

    def record_cost(self) -> float:
        """Adds the cost so far, as the CLI does when it ends, and returns it in dollars."""
        row = rows.cost_state(self.tokens_by_model, self._started, self.clock.now())
        self.note(row)
        return float(row["totalCostUSD"])

    def note(self, row: Json) -> None:
        """Adds a row that stands outside the tree."""
        self.file.add(row | {"sessionId": self.id})

    def _continued_in(self, path: Path, clock: Clock, **fields: object) -> "Transcript":
        other = copy.copy(self)
        other.file = TranscriptFile(path, self.file.common | fields, clock, self.chance)
        other.clock, other.side_size, other._started = clock, 0, clock.now()
        return other

    def _preamble(self, text: str, thinking: str) -> list[Json]:
        blocks = [rows.text(text)] if text else []
        if thinking:
            signature = base64.b64encode(self.chance.randbytes(240)).decode()
            blocks.insert(0, {"type": "thinking", "thinking": thinking, "signature": signature})
        return blocks

    def _request(self, calls: Sequence[ToolCall], text: str, thinking: str) -> list[tuple[str, str]]:
        """Returns each call's id and the uuid of its row."""
        ids = [f"toolu_{self.chance.randbytes(10).hex()}" for _ in calls]
        uses: list[Json] = [
            {"type": "tool_use", "id": call_id, "name": call.name, "input": call.input}
            for call_id, call in zip(ids, calls, strict=True)
        ]
        uuids = self._respond(self._preamble(text, thinking) + uses, "tool_use")
        return list(zip(ids, uuids[-len(ids) :], strict=True))

    def _answer(self, call: ToolCall, call_id: str, call_row: str) -> None:
        # Each result hangs off its own call, so parallel ones lie on side branches.
        self.file.leaf = call_row
        self.file.link(rows.tool_result(call, call_id, call_row, self._prompt_id))

    def _respond(self, blocks: list[Json], stop_reason: str) -> list[str]:
        message = rows.api_message(f"msg_{self.chance.randbytes(10).hex()}", self.model, self._spend(), stop_reason)
        request = new_uuid(self.chance)
        return [self.file.link(rows.assistant(message, block, index, request)) for index, block in enumerate(blocks)]

    def _spend(self) -> Counter[str]:
        tokens = Counter(
            inputTokens=self.chance.randint(2, 40),
            outputTokens=self.chance.randint(30, 900),
            cacheReadInputTokens=self._context,
            cacheCreationInputTokens=self.chance.randint(100, 3000),
        )
        self._context = min(self._context + tokens["cacheCreationInputTokens"], CONTEXT_TOKENS)
        self.tokens_by_model[self.model].update(tokens)
        return tokens
