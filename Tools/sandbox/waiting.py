"""Polling for the effects of another process."""

import time
from collections.abc import Callable
from typing import TypeVar

from sandbox.home import PATIENCE_SECONDS

Value = TypeVar("Value")


def eventually(look: Callable[[], Value], seconds: float = PATIENCE_SECONDS) -> Value:
    """The first value that is not empty."""
    deadline = time.monotonic() + seconds
    while not (value := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still {value!r} after {seconds} s")
        time.sleep(0.02)
    return value
