"""The ground truth of a generated history, recorded during generation, for checking a reader's answers."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Truth:
    # Ids, newest first.
    sessions: list[str]
    projects: int
    # Of all files, in bytes.
    size: int
    # The text of prompts, replies and tool inputs, and the rows of tool results, in bytes and without forks' copies.
    sizes: dict[str, int]
    # Once per API message, under the names of the API's Usage.
    tokens: dict[str, int]
    rare_word: str
    rare_word_sessions: list[str]
    commonest_word: str
    largest_session: str
    largest_size: int
    # The largest session's last prompts and replies, in order.
    largest_ending: list[str]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text()))
