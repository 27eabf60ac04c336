"""The first index beside TwiCC's, on a history that is small enough for it to finish."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator

from bench.history.homes import home_with
from bench.memory import peak_memory
from bench.options import Options
from bench.results import Result, WrongAnswer, duration, megabytes
from bench.server import Server
from bench.timing import wait_until
from sandbox.history import HEAVY_USE
from sandbox.home import ROOT, Sandbox, read_growing

TWICC = ROOT / ".tools/twicc/bin/twicc"
SHARE = 0.01
PATIENCE_SECONDS = 600


def measure(options: Options) -> Iterator[Result]:
    # It asks outside services for prices and updates.
    if [name for _, name in socket.if_nameindex()] != ["lo"] or not TWICC.exists():
        sys.exit("TwiCC runs only where there is no network: make bench-twicc")
    with home_with(HEAVY_USE.scaled(options.scale * SHARE), options) as (sandbox, truth):
        server = Server(sandbox)
        server.start()
        own_seconds, own_memory = server.wait_for_output(), server.peak_memory()
        sandbox.stop()
        seconds, memory = first_start_of_twicc(sandbox, len(truth.sessions))
    yield Result(f"{len(truth.sessions):,} sessions, {megabytes(truth.size)}")
    yield Result(
        f"First start, all searchable: {duration(own_seconds)}, TwiCC {duration(seconds)}", own_seconds < seconds
    )
    yield Result(f"Peak memory: {megabytes(own_memory)}, TwiCC {megabytes(memory)}", own_memory < memory)


def first_start_of_twicc(sandbox: Sandbox, sessions: int) -> tuple[float, float]:
    """The seconds until its log says that all is searchable, and its main process's peak memory."""
    log = sandbox.make_folder(".twicc/logs") / "backend.log"
    log.touch()
    environment = sandbox.environment | {"TWICC_AUTO_ENABLE_PROVIDERS": "1", "TWICC_NO_TELEMETRY": "1"}
    start, nowhere = time.perf_counter(), subprocess.DEVNULL
    twicc = subprocess.Popen(
        [TWICC], env=environment, cwd=sandbox.home, stdin=nowhere, stdout=nowhere, stderr=nowhere, process_group=0
    )
    try:
        wait_until("TwiCC's index", lambda: "index task completed" in read_growing(log), PATIENCE_SECONDS)
        seconds = time.perf_counter() - start
        [indexed] = re.findall(r"index task completed: (\d+)/", read_growing(log))
        if int(indexed) < sessions:
            raise WrongAnswer(f"TwiCC indexed {indexed} of {sessions} sessions")
        return seconds, peak_memory(twicc.pid)
    finally:
        os.killpg(twicc.pid, signal.SIGKILL)
        twicc.wait()
