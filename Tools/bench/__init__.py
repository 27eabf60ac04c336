"""Measures ILS beside its peers, in groups. docs/performance.md explains the method."""
