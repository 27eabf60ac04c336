"""Measures what ILS's own certificate costs, beside a server that has none."""

import socket
import ssl
from collections.abc import Iterator

from bench.chat import DELTA_GAP_SECONDS, DELTAS, memory_mb, milliseconds, served_round
from bench.options import Options
from bench.results import Result
from sandbox.home import Sandbox
from sandbox.model import DELTA_LENGTH, Script, text

ROUNDS = 8


def measure(options: Options) -> Iterator[Result]:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        yield Result("Not measured: --lan is tried only in a network namespace")
        return
    script: Script = {"Stream": [[text("x" * DELTA_LENGTH * DELTAS, DELTA_GAP_SECONDS)]]}
    with Sandbox(options.ils, script) as plain, Sandbox(options.ils, script) as secure:
        plain.start()
        secure.start("--lan")
        sides = [(plain, plain.client()), (secure, secure.client())]
        sides[1][1].tls = ssl.create_default_context(cafile=secure.home / ".ils/certificates/root.pem")
        fresh = memory_mb(secure) - memory_mb(plain)
        rounds = [[served_round(*side)[1] for side in sides] for _ in range(ROUNDS + 1)][1:]
        used = memory_mb(secure) - memory_mb(plain)
    without, through = (milliseconds([delay for each in rounds for delay in each[side]]) for side in (0, 1))
    yield Result(
        f"Delta, median: {without:.2f} ms plain, {through:.2f} ms with TLS (at most 0.3 more)", through - without <= 0.3
    )
    yield Result(
        f"Idle memory: {fresh:.1f} MB more at start, {used:.1f} MB afterwards (at most 3)", max(fresh, used) <= 3
    )
