"""Polling for the effects of another process."""

import time
from collections.abc import Callable
from typing import TypeVar

from sandbox.patience import PATIENCE_SECONDS

Value = TypeVar("Value")


def eventually(look: Callable[[], Value], seconds: float = PATIENCE_SECONDS) -> Value:
    """The first value that is not empty."""
    start = time.monotonic()
    while not (value := look()):
        if (waited := time.monotonic() - start) > seconds:
            raise TimeoutError(f"Still {value!r} after {seconds} s")
        # The pauses grow, since each look takes processor time from what is waited for.
        time.sleep(min(0.02 + waited / 4, 0.1))
    return value
