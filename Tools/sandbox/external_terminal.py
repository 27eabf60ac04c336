"""The real interactive CLI, as in the user's terminal, in a tmux server that belongs to the sandbox."""

import json
import os
import subprocess
import time
import uuid
from pathlib import Path
from typing import Self

from sandbox.home import CLAUDE, Sandbox
from sandbox.waiting import eventually

ASKS = "Do you want to proceed?"


def skip_onboarding(sandbox: Sandbox) -> None:
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [sandbox.environment["ANTHROPIC_API_KEY"][-20:]]},
        "projects": {str(sandbox.project): {"hasTrustDialogAccepted": True}},
    }
    (sandbox.home / ".claude.json").write_text(json.dumps(state))


class ExternalTerminal:
    def __init__(self, sandbox: Sandbox, *arguments: str) -> None:
        self.sandbox = sandbox
        skip_onboarding(sandbox)
        self.socket = sandbox.home / f".tmux-{uuid.uuid4().hex[:8]}"
        size = ("-x", "120", "-y", "50")
        claude = (str(CLAUDE), "--permission-mode", "default", *arguments)
        self.tmux("new-session", "-d", *size, "-c", str(sandbox.project), *claude)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tmux("kill-server")

    @property
    def screen(self) -> str:
        return self.tmux("capture-pane", "-p")

    @property
    def status(self) -> str:
        """The status in the CLI's lock file, or an empty string if it cannot be read."""
        note = self.sandbox.home / f".claude/sessions/{self.describe('#{pane_pid}')}.json"
        try:
            return str(json.loads(note.read_text())["status"])
        except (OSError, ValueError, KeyError):
            return ""

    def wait_for(self, words: str) -> None:
        try:
            eventually(lambda: words in self.screen)
        except TimeoutError:
            raise TimeoutError(f"No {words!r} in:\n{self.screen}") from None

    def type(self, words: str) -> None:
        """Sends a prompt once the last turn is over."""
        eventually(lambda: self.status == "idle")
        self.wait_for("❯")
        self.tmux("send-keys", "-l", words)
        self.wait_for(f"❯\N{NO-BREAK SPACE}{words}")
        self.press("Enter")

    def answer(self, key: str, to: str = ASKS) -> None:
        self.wait_for(to)
        # The CLI ignores keys while a dialog is new, and gives no sign of when that is over.
        time.sleep(1)
        self.press(key)

    def press(self, key: str) -> None:
        self.tmux("send-keys", key)

    def leave(self) -> None:
        """Makes it look as if nobody had typed for an hour."""
        self.note_typing(seconds_ago=3600)

    def note_typing(self, seconds_ago: float) -> None:
        terminal = Path(self.describe("#{pane_tty}"))
        os.utime(terminal, (time.time() - seconds_ago, terminal.stat().st_mtime))

    def describe(self, pattern: str) -> str:
        return self.tmux("display-message", "-p", pattern).strip()

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-S", str(self.socket), *arguments]
        return subprocess.run(command, env=self.sandbox.environment, capture_output=True, text=True).stdout
