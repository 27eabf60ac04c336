"""Lists, pages and searches a heavy user's history, beside Anthropic's Python SDK and ripgrep."""

from bench.history.measures import measure

__all__ = ["measure"]
