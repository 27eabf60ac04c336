"""Fills a transcript with random turns."""

import re
from collections import Counter, deque

from sandbox.history import rows, tools
from sandbox.history.picture import bar_chart
from sandbox.history.text import Writer
from sandbox.history.tools import ToolCall
from sandbox.history.transcript import Transcript

BYTES_BETWEEN_COMPACTIONS = 1_500_000
# More than a page of messages, even if no turn calls a tool.
CLOSING_TURNS = 60
REMEMBERED_TEXTS = 2 * CLOSING_TURNS
# Words are counted in one searchable text of this many, since counting all would double the time.
WORD_SAMPLE = 50


class Conversation:
    def __init__(self, transcript: Transcript, budget: int, delegates: bool = True) -> None:
        self.transcript = transcript
        self.budget = budget
        self.delegates = delegates
        self.chance = transcript.chance
        self.writer = Writer(self.chance)
        # Bytes by kind: the text of prompts, replies and tool inputs, and the whole rows of tool results.
        self.sizes: Counter[str] = Counter()
        self.sampled_words: Counter[str] = Counter()
        # The latest prompts and replies.
        self.texts: deque[str] = deque(maxlen=REMEMBERED_TEXTS)

    @property
    def size(self) -> int:
        return self.transcript.file.size + self.transcript.side_size

    def fill(self) -> None:
        """Adds turns until the budget is spent, and at least one."""
        self._open()
        compacted_at = 0
        while self.size < self.budget:
            if self.size - compacted_at > BYTES_BETWEEN_COMPACTIONS:
                self.transcript.compact(self.writer.prose(40))
                self.transcript.save()
                compacted_at = self.size
            if self._sometimes(0.04):
                self._abandon_turn()
            self._turn()

    def add_closing_turns(self) -> None:
        """Adds turns with no branch or compaction, so that `texts` is exactly how the conversation ends."""
        self.texts.clear()
        for _ in range(CLOSING_TURNS):
            self._prompt()
            self._use_tools(self.transcript)
            self._reply()

    def plant(self, word: str, place: int) -> None:
        """Adds a turn that has the word in its prompt, its reply or a tool's input, by `place`."""
        prompt, reply, pattern = (f"{self.writer.words(6)} {word if place % 3 == n else 'it'}" for n in range(3))
        self.transcript.prompt(self._said("prompts", prompt))
        self.transcript.call(tools.grep(self._searchable("tool inputs", pattern), self.writer.output(3)))
        self.transcript.reply(self._said("replies", reply))

    def _open(self) -> None:
        self.transcript.note({"type": "permission-mode", "permissionMode": self.transcript.permission_mode})
        prompt = self._prompt()
        self.transcript.attach("environment", content=self.writer.output(5))
        self.transcript.attach("skill_listing", content=self.writer.output(15))
        self._work()
        self._end_turn(prompt)
        if self._sometimes(0.85):
            self.transcript.title(self.writer.words(5).capitalize(), custom=self._sometimes(0.1))

    def _turn(self) -> None:
        prompt = self._prompt()
        self._work()
        self._end_turn(prompt)

    def _abandon_turn(self) -> None:
        before = self.transcript.file.leaf
        assert before
        self._turn()
        self.transcript.rewind(before)

    def _prompt(self) -> str:
        text = self._said("prompts", self.writer.prose(2))
        self.transcript.prompt(text, bar_chart() if self._sometimes(0.005) else None)
        return text

    def _work(self) -> None:
        for _ in range(self.writer.about(3)):
            if self.size >= self.budget:
                return
            if self.delegates and self._sometimes(0.015):
                self._delegate()
            else:
                self._use_tools(self.transcript)
            if self._sometimes(0.01):
                self.transcript.interject(self._said("prompts", self.writer.sentence()))

    def _reply(self) -> None:
        text = self.writer.prose(5)
        if self._sometimes(0.2):
            text += f"\n\n```\n{self.writer.code(6)}\n```"
        self.transcript.reply(self._said("replies", text), self._thinking())

    def _end_turn(self, prompt: str) -> None:
        self._reply()
        leaf = self.transcript.file.link(rows.system("turn_duration", durationMs=self.writer.about(20_000)))
        self.transcript.note({"type": "last-prompt", "lastPrompt": prompt[:200], "leafUuid": leaf})

    def _delegate(self) -> None:
        task = self._searchable("tool inputs", self.writer.prose(6))
        with self.transcript.subagent(self.writer.words(3), self._searchable("prompts", task)) as agent:
            for _ in range(self.chance.randint(2, 8)):
                self._use_tools(agent)
            agent.reply(self._searchable("replies", self.writer.prose(8)))

    def _use_tools(self, transcript: Transcript) -> None:
        calls = [self._tool_call() for _ in range(self.chance.randint(2, 4) if self._sometimes(0.12) else 1)]
        for call in calls:
            self._searchable("tool inputs", " ".join(call.input.values()))
        text = self._said("replies", self.writer.sentence()) if self._sometimes(0.45) else ""
        transcript.call(*calls, text=text, thinking=self._thinking())
        self.sizes["tool results"] += sum(map(len, transcript.file.unsaved[-len(calls) :]))

    def _tool_call(self) -> ToolCall:
        writer, luck = self.writer, self.chance.random()
        path = f"{self.transcript.cwd}/{writer.path()}"
        if luck < 0.33:
            return tools.read(path, writer.source_file(80))
        if luck < 0.66:
            return tools.bash(writer.command(), writer.output(16), writer.words(5), is_error=self._sometimes(0.06))
        if luck < 0.76:
            return tools.grep(writer.identifier(), writer.output(12))
        if luck < 0.95:
            return tools.edit(path, writer.code(6), writer.code(10), writer.source_file(110))
        return tools.write(path, writer.code(70))

    def _thinking(self) -> str:
        return self.writer.prose(2) if self._sometimes(0.25) else ""

    def _said(self, kind: str, text: str) -> str:
        self.texts.append(text)
        return self._searchable(kind, text)

    def _searchable(self, kind: str, text: str) -> str:
        self.sizes[kind] += len(text.encode())
        if self._sometimes(1 / WORD_SAMPLE):
            self.sampled_words.update(re.findall(r"[^\W_]+", text.lower()))
        return text

    def _sometimes(self, share: float) -> bool:
        return self.chance.random() < share
