"""Scratch homes that hold a generated history."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.options import Options
from sandbox import history
from sandbox.history import Shape, Truth, generate
from sandbox.home import Sandbox


@contextmanager
def home_with(shape: Shape, options: Options) -> Iterator[tuple[Sandbox, Truth]]:
    with Sandbox(options.ils) as sandbox:
        claude_home = sandbox.make_folder(".claude")
        # A kept history grows older than the 30 days after which the CLI deletes transcripts.
        (claude_home / "settings.json").write_text(json.dumps({"cleanupPeriodDays": 36_500}))
        if options.cache:
            kept = options.cache / f"{shape.sessions}-sessions-{shape.size}-bytes"
            truth = load_or_generate(kept, shape)
            shutil.copytree(kept / "projects", claude_home / "projects", copy_function=link_or_copy)
        else:
            truth = generate(claude_home, shape)
        warm(claude_home / "projects")
        yield sandbox, truth


def load_or_generate(folder: Path, shape: Shape) -> Truth:
    # It is written last and named after the generator, so an unfinished or outdated history is made again.
    truth_file = folder / f"truth-{fingerprint(shape)}.json"
    if not truth_file.exists():
        shutil.rmtree(folder, ignore_errors=True)
        generate(folder, shape).save(truth_file)
    return Truth.load(truth_file)


def fingerprint(shape: Shape) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(Path(history.__file__).parent.glob("*.py")))
    return hashlib.sha256(sources + repr(shape).encode()).hexdigest()[:12]


def link_or_copy(source: str, destination: str) -> None:
    try:
        os.link(source, destination)
    except OSError:
        shutil.copy2(source, destination)


def warm(folder: Path) -> None:
    """Puts every file into the page cache, with no writing left to slow whoever is measured first."""
    os.sync()
    buffer = bytearray(2**20)
    for path in folder.rglob("*.json*"):
        with path.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass
