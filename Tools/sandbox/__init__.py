"""Runs ILS and the real Claude Code in a throw-away home, against a scripted model."""
