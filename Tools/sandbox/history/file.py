"""One transcript file as a growing tree of rows."""

import os
import random
import re
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sandbox.history import rows
from sandbox.model import Json

LONGEST_PLAIN_NAME = 200


def project_folder(claude_home: Path, cwd: str) -> Path:
    # The CLI counts UTF-16 units, so a character that needs a surrogate pair gives two dashes.
    name = re.sub(r"[^A-Za-z0-9]", lambda match: "-" * (len(match[0].encode("utf-16-le")) // 2), cwd)
    if len(name) > LONGEST_PLAIN_NAME:
        raise ValueError(f"The CLI would shorten this folder's name with a hash, which is not imitated here: {cwd}")
    return claude_home / "projects" / name


def new_uuid(chance: random.Random) -> str:
    """A version 4 UUID. `uuid.UUID` is several times slower, and a history needs a million."""
    digits = chance.randbytes(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"


@dataclass
class Clock:
    """Follows the real time, or, given a time in the past, moves on from there by `pace` seconds a message."""

    past: float | None = None
    pace: float = 5

    def now(self) -> float:
        return time.time() if self.past is None else self.past

    def tick(self) -> None:
        if self.past is not None:
            self.past += self.pace

    def timestamp(self) -> str:
        return datetime.fromtimestamp(self.now(), UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class TranscriptFile:
    def __init__(self, path: Path, common: Json, clock: Clock, chance: random.Random) -> None:
        self.path = path
        # The fields that every linked row has.
        self.common = common
        self.clock = clock
        self.chance = chance
        # The parent of the next row.
        self.leaf: str | None = None
        # In bytes, saved or not.
        self.size = 0
        self.unsaved: list[bytes] = []

    def add(self, row: Json) -> None:
        """Adds a row as it is."""
        self.unsaved.append(rows.line(row))
        self.size += len(self.unsaved[-1])

    def link(self, row: Json) -> str:
        """Adds a row under the leaf, and returns its uuid."""
        if "message" in row:
            self.clock.tick()
        uuid = new_uuid(self.chance)
        self.add({"parentUuid": self.leaf, **row, "uuid": uuid, "timestamp": self.clock.timestamp(), **self.common})
        self.leaf = uuid
        return uuid

    def save(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.write(b"".join(self.unsaved))
        self.unsaved.clear()
        if self.clock.past is not None:
            os.utime(self.path, (self.clock.past, self.clock.past))
