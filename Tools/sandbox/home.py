"""A throw-away home folder, and `ils` running in it with nothing of the real environment."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

from sandbox.client import Client
from sandbox.github import GitHub
from sandbox.model import Model, Script, Step
from sandbox.patience import PATIENCE_SECONDS, SANITIZER_OPTIONS

ROOT = Path(__file__).resolve().parents[2]
CLAUDE = ROOT / ".tools/claude"
OLDEST_CLAUDE = ROOT / ".tools/oldest-claude/claude_agent_sdk/_bundled/claude"
# `make test` and `scripts/sanitize` set this variable.
TESTED_BUILD = Path(os.environ.get("ILS_TEST_SERVER", ROOT / ".build/debug/ils"))
RELEASE_BUILD = ROOT / ".build/release/ils"


def read_growing(file: Path) -> str:
    """The text of a file that another process writes to, as soon as its last line is whole.

    A reader can see the first pages of a single write before the rest, which cuts a line and even a character.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (data := file.read_bytes()) and not data.endswith(b"\n") and time.monotonic() < deadline:
        time.sleep(0.01)
    return data.decode()


class Sandbox:
    def __init__(self, ils: Path, script: Script | None = None, fallback: Step | None = None) -> None:
        self.ils = ils
        self.home = Path(tempfile.mkdtemp(prefix="ils-")).resolve()
        self.project = self.make_folder("code/app")
        self.model = Model(script or {}, fallback)
        self.github = GitHub(self.make_folder(".github-mock"))
        self.environment: dict[str, str] = {
            **json.loads(Path(__file__).with_name("environment.json").read_text()),
            **self.github.environment,
            **SANITIZER_OPTIONS,
            "HOME": str(self.home),
            "TMPDIR": str(self.make_folder(".tmp")),
            "ILS_CLAUDE": str(CLAUDE),
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{self.model.server_port}",
        }
        self.server: subprocess.Popen[bytes] | None = None
        self.port = 0
        self.url = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(signal.SIGINT)
        if any(self.home.glob(".ils/processes/*")):
            self.run("stop", "--all")
        self.model.close()
        self.github.close()
        shutil.rmtree(self.home, ignore_errors=True)

    def make_folder(self, name: str) -> Path:
        folder = self.home / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def configure(self, **options: object) -> None:
        (self.make_folder(".ils") / "config.json").write_text(json.dumps(options))

    @property
    def printed(self) -> str:
        return read_growing(self.home / ".stdout")

    @property
    def log(self) -> str:
        return read_growing(self.home / ".stderr")

    def start(self, *arguments: str) -> None:
        """Starts the server, after a restart on the same port, and waits until it has said where it is."""
        with (self.home / ".stdout").open("w") as output, (self.home / ".stderr").open("a") as errors:
            self.server = subprocess.Popen(
                [self.ils, "serve", f"--port={self.port}", *arguments],
                env=self.environment,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (address := re.search(r"running at (\S+:(\d+))\n", self.printed)):
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"ils did not start: {self.log}")
            time.sleep(0.01)
        self.url, self.port = address[1], int(address[2])

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.server:
            self.server.send_signal(how)
            self.server.wait(PATIENCE_SECONDS)
            self.server = None

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.ils, *arguments],
            env=self.environment,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def client(self, name: str = "script") -> Client:
        return Client(self.port, self.run("token", "create", name).stdout.strip())

    def pairing_link(self) -> str:
        return str(re.findall(r"\S+/pair\S*#\w+", self.run("pair").stdout)[0])
