"""Git repositories in a sandbox."""

import subprocess
from pathlib import Path

from sandbox.home import Sandbox


def git(sandbox: Sandbox, folder: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=folder, env=sandbox.environment, text=True)


def make_repository(sandbox: Sandbox, folder: Path, files: dict[str, str]) -> None:
    """With these files as its first commit."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    git(sandbox, folder, "init", "--quiet", "--initial-branch=main")
    git(sandbox, folder, "config", "user.name", "Sandbox")
    git(sandbox, folder, "config", "user.email", "sandbox@example.com")
    git(sandbox, folder, "add", ".")
    git(sandbox, folder, "commit", "--quiet", "--message=Start")
