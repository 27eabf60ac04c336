"""How long a test waits for the server before it fails."""

import os

# `scripts/sanitize` sets these variables.
SANITIZER_OPTIONS = {name: os.environ[name] for name in ("TSAN_OPTIONS", "ASAN_OPTIONS") if name in os.environ}
# A sanitized server goes through megabytes of output many times slower.
PATIENCE_SECONDS = 120 if SANITIZER_OPTIONS else 20
