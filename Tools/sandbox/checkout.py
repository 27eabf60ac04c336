"""A session in a repository, whose turns run shell scripts."""

import json
import tempfile
import uuid
from pathlib import Path
from typing import Any, Self

from sandbox.client import Client
from sandbox.git import git, make_repository
from sandbox.home import Sandbox
from sandbox.model import Json, Step, text, tool


def allow_scripts(sandbox: Sandbox) -> None:
    """Call it before the first session starts."""
    rules = ["Bash(sh:*)", "Write", "Edit", "EnterWorktree", "ExitWorktree"]
    (sandbox.make_folder(".claude") / "settings.json").write_text(json.dumps({"permissions": {"allow": rules}}))
    (sandbox.home / ".gitconfig").write_text("[user]\nname = Sandbox\nemail = sandbox@example.com\n")


def shell_step(sandbox: Sandbox, script: str, **options: object) -> Step:
    path = sandbox.make_folder("scripts") / uuid.uuid4().hex
    path.write_text(f"set -e\n{script}\n")
    return [tool("Bash", command=f"sh {path}", **options)]


class Checkout:
    def __init__(self, sandbox: Sandbox, client: Client, path: Path, **request: object) -> None:
        self.sandbox, self.client = sandbox, client
        self.id: str = client.call("POST", "/sessions", {"path": str(path), "trust": True, **request})["id"]
        self.folder = Path(self.session["projectPath"])

    @classmethod
    def of_new_repository(cls, sandbox: Sandbox, client: Client, files: dict[str, str]) -> Self:
        folder = Path(tempfile.mkdtemp(dir=sandbox.project.parent))
        make_repository(sandbox, folder, files)
        return cls(sandbox, client, folder)

    @property
    def session(self) -> Any:
        return self.call("GET", "")

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        """`path` is below the session's own."""
        return self.client.call(method, f"/sessions/{self.id}{path}", body)

    def refusal(self, method: str, path: str, body: Json | None = None) -> Any:
        try:
            answer = self.call(method, path, body)
        except RuntimeError as error:
            return json.loads(str(error)[str(error).index("{") :])
        raise AssertionError(f"{method} {path} was not refused: {answer}")

    def state(self) -> list[str]:
        """All that a refused change must leave as it was."""
        commands = ["for-each-ref refs/heads", "status --branch --porcelain=v2", "diff", "worktree list"]
        return [self.git(*command.split()) for command in commands]

    def git(self, *arguments: str) -> str:
        return git(self.sandbox, self.folder, *arguments).strip()

    def worktree(self, **request: object) -> Self:
        return type(self)(self.sandbox, self.client, self.folder, worktree=True, **request)

    def turn(self, *steps: str | Step, prompt: str = "") -> str:
        """Has Claude carry out the steps, of which a text is a shell script. Returns the id of the prompt."""
        prompt = prompt or f"Turn {uuid.uuid4()}"
        self.expect(prompt, *steps)
        events = list(self.client.chat(self.id, prompt))
        return str(next(event["messageId"] for event in events if event["type"] == "user"))

    def expect(self, prompt: str, *steps: str | Step) -> None:
        """Scripts the answer to any message that has this text in it."""
        script = [shell_step(self.sandbox, step) if isinstance(step, str) else step for step in steps]
        self.sandbox.model.script = {prompt: [*script, [text("All done.")]], **self.sandbox.model.script}

    def changed(self, since: str, message: str = "") -> dict[str, str]:
        files = self.call("GET", f"/changes?since={since}&messageId={message}")["files"]
        return {file["path"]: file["status"] for file in files}

    def commit(self, name: str, content: str) -> None:
        (self.folder / name).write_text(content)
        self.git("add", "--force", name)
        self.git("commit", "--quiet", f"--message=Write {name}")
