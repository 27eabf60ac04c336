"""Writes transcripts as Claude Code does: one by hand with `Transcript`, or a whole history with `generate`."""

from sandbox.history.generator import generate
from sandbox.history.picture import bar_chart
from sandbox.history.plan import HEAVY_USE, Shape
from sandbox.history.tools import ToolCall, bash, edit, grep, read, write
from sandbox.history.transcript import Transcript
from sandbox.history.truth import Truth

__all__ = [
    "HEAVY_USE",
    "Shape",
    "ToolCall",
    "Transcript",
    "Truth",
    "bar_chart",
    "bash",
    "edit",
    "generate",
    "grep",
    "read",
    "write",
]
