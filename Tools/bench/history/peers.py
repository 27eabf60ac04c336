"""Times the tools that ILS is compared with, and checks their answers against the same ground truth."""

import json
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.history.answers import MESSAGES, SESSIONS, Answers
from bench.timing import median_time
from sandbox.home import Sandbox

SDK_RUNS = 3
RIPGREP_RUNS = 7


@dataclass(frozen=True)
class PeerTimes:
    listing: float
    last_messages: float
    rare_word: float
    commonest_word: float


def time_peers(sandbox: Sandbox, answers: Answers) -> PeerTimes:
    truth = answers.truth
    return PeerTimes(
        listing=time_sdk(sandbox, [str(SESSIONS)], answers.check_newest),
        last_messages=time_sdk(sandbox, [truth.largest_session, str(MESSAGES)], answers.check_ending),
        rare_word=time_ripgrep(sandbox, truth.rare_word, answers.check_rare_word_sessions),
        commonest_word=time_ripgrep(sandbox, truth.commonest_word, answers.check_most_sessions),
    )


def time_sdk(sandbox: Sandbox, arguments: list[str], check: Callable[[list[str]], None]) -> float:
    # With -I, this folder's modules cannot hide any of the SDK's.
    command = [sys.executable, "-I", str(Path(__file__).with_name("sdk_call.py")), *arguments]
    times: list[float] = []
    for _ in range(SDK_RUNS):
        seconds, answer = json.loads(run(sandbox, command))
        check(answer)
        times.append(seconds)
    return statistics.median(times)


def time_ripgrep(sandbox: Sandbox, word: str, check: Callable[[list[str]], None]) -> float:
    ripgrep = shutil.which("rg") or sys.exit("ripgrep is missing: scripts/install-packages bench")
    search = partial(run, sandbox, [ripgrep, "-lF", word, ".claude/projects"])
    return median_time(search, lambda paths: check([Path(path).stem for path in paths.splitlines()]), RIPGREP_RUNS)


def run(sandbox: Sandbox, command: list[str]) -> str:
    return subprocess.check_output(
        command, env=sandbox.environment, cwd=sandbox.home, stdin=subprocess.DEVNULL, text=True
    )
