"""Writes a whole history, on all cores."""

import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sandbox.history.conversation import Conversation
from sandbox.history.plan import Batch, SessionPlan, Shape, plan
from sandbox.history.transcript import Transcript
from sandbox.history.truth import Truth
from sandbox.history.vocabulary import RARE_WORD

DAY = 86_400
MODELS = ("claude-opus-5-6", "claude-opus-5-6", "claude-sonnet-4-5", "claude-haiku-4-5")
BRANCHES = ("main", "main", "main", "develop", "fix/login", "feature/export")
MODES = ("default", "auto", "acceptEdits", "plan")
FORK_SHARE = 0.06
# Too many rather than too few, so that no session runs past the end of the history.
MESSAGES_PER_BYTE = 1 / 700
SPARE_MESSAGES = 60
CLOSING_MESSAGES = 600


@dataclass(frozen=True)
class Period:
    start: float
    end: float


@dataclass
class Tally:
    ends: dict[str, float] = field(default_factory=dict)
    sizes: Counter[str] = field(default_factory=Counter)
    tokens: Counter[str] = field(default_factory=Counter)
    sampled_words: Counter[str] = field(default_factory=Counter)
    rare_word_sessions: list[str] = field(default_factory=list)
    last_texts: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.ends |= other.ends
        self.sizes.update(other.sizes)
        self.tokens.update(other.tokens)
        self.sampled_words.update(other.sampled_words)
        self.rare_word_sessions += other.rare_word_sessions
        self.last_texts = other.last_texts


def generate(claude_home: Path, shape: Shape, seed: int = 1, end: float | None = None) -> Truth:
    """Writes into a folder that has no history yet. The same seed and end give the same bytes."""
    end = time.time() if end is None else end
    (claude_home / "projects").mkdir(parents=True)
    with ProcessPoolExecutor() as pool:
        write = partial(write_batch, claude_home, Period(end - shape.days * DAY, end))
        tallies = list(pool.map(write, plan(shape, seed)))
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return summarize(claude_home / "projects", total, largest=tallies[0])


def summarize(projects: Path, total: Tally, largest: Tally) -> Truth:
    [largest_id] = largest.ends
    return Truth(
        sessions=sorted(total.ends, key=total.ends.__getitem__, reverse=True),
        projects=len(list(projects.iterdir())),
        size=sum(path.stat().st_size for path in projects.rglob("*.json*")),
        sizes=dict(total.sizes),
        tokens=dict(total.tokens),
        rare_word=RARE_WORD,
        rare_word_sessions=total.rare_word_sessions,
        commonest_word=total.sampled_words.most_common(1)[0][0],
        largest_session=largest_id,
        largest_size=next(projects.glob(f"*/{largest_id}.jsonl")).stat().st_size,
        largest_ending=largest.last_texts,
    )


def write_batch(claude_home: Path, period: Period, batch: Batch) -> Tally:
    tally = Tally()
    origin: Transcript | None = None
    # A session ends with a whole turn, and so beyond its size. The next ones make up for that.
    excess = 0
    for session in batch.sessions:
        transcript = begin(claude_home, batch.cwd, period, session, origin)
        budget = max(session.size - excess, session.size // 2)
        # The largest has no subagents, so that all its bytes are in one file.
        conversation = Conversation(transcript, budget, delegates=not session.is_largest)
        tally.add(write_session(conversation, session))
        excess += conversation.size - session.size
        # A fork would copy the rare word into a session that is not on its list.
        origin = transcript if session.rare_word_place is None else None
    return tally


def begin(claude_home: Path, cwd: str, period: Period, session: SessionPlan, origin: Transcript | None) -> Transcript:
    """A new transcript or a fork of `origin`, at a time that lets it end within the period."""
    chance = random.Random(f"{session.seed} beginning")
    messages = session.size * MESSAGES_PER_BYTE + (CLOSING_MESSAGES if session.is_largest else SPARE_MESSAGES)
    pace = min(5, (period.end - period.start) / 10 / messages)
    start = chance.uniform(period.start, period.end - messages * pace)
    if origin and origin.clock.now() < start and origin.file.size < session.size and chance.random() < FORK_SHARE:
        return origin.fork(start, pace)
    return Transcript(
        claude_home,
        cwd,
        seed=session.seed,
        start=start,
        pace=pace,
        model=chance.choice(MODELS),
        branch=chance.choice(BRANCHES),
        permission_mode=chance.choice(MODES),
    )


def write_session(conversation: Conversation, session: SessionPlan) -> Tally:
    transcript = conversation.transcript
    conversation.fill()
    if session.rare_word_place is not None:
        conversation.plant(RARE_WORD, session.rare_word_place)
    if session.is_largest:
        conversation.add_closing_turns()
    transcript.record_cost()
    transcript.save()
    return Tally(
        ends={transcript.id: transcript.clock.now()},
        sizes=conversation.sizes,
        tokens=transcript.tokens,
        sampled_words=conversation.sampled_words,
        rare_word_sessions=[] if session.rare_word_place is None else [transcript.id],
        last_texts=list(conversation.texts),
    )
