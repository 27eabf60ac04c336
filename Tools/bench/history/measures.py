"""The history's measures and their targets."""

import statistics
from collections.abc import Iterator
from functools import partial

from bench.history import new_line
from bench.history.answers import HITS, MESSAGES, SESSIONS, Answers
from bench.history.homes import home_with
from bench.history.peers import PeerTimes, time_peers, time_ripgrep
from bench.memory import PEAK_NAME
from bench.options import Options
from bench.results import Result, duration, expect, faster, megabytes, within
from bench.server import Server
from bench.timing import median_time, time_once, wait_until
from sandbox.history import HEAVY_USE, Shape, Transcript, Truth, bash

ONE_HUGE_SESSION = Shape(sessions=1, projects=1, size=2_000_000_000, largest=2_000_000_000)
RESTARTS = 3
MEMORY_LIMIT = 100e6
INDEX_SHARE_LIMIT = 0.25
OUTPUT_WORD = "xylocarpous"
# "About a tenth": within a factor of 1.5. Less means that the cost grows faster than the history.
TENTH_RANGE = (0.1 / 1.5, 0.1 * 1.5)

LIST = f"/sessions?limit={SESSIONS}"
USAGE = "/usage?by=day"


def measure(options: Options) -> Iterator[Result]:
    with home_with(HEAVY_USE.scaled(options.scale), options) as (sandbox, truth):
        yield from describe(truth)
        answers = Answers(truth)
        peers = time_peers(sandbox, answers)
        server = Server(sandbox)
        newest, indexing = first_start(server, answers)
        with_output = server.wait_for_output()
        index_size = server.index_size()
        yield within("First start, newest sessions shown", newest, 1)
        figures = f"{duration(indexing)}, {indexing / peers.listing:.2f} SDK listings"
        yield Result(f"First start, messages searchable: {figures} (at most 1)", indexing <= peers.listing)
        yield Result(f"First start, tool output searchable: {duration(with_output)}")
        yield from queries(server, answers, peers)
        yield from restarts(server, answers, peers)
        yield from new_lines(server)
        yield word_in_output(server)
        home_cpu = new_line.cpu_with_home_open(server)
        yield memory("Peak memory", server)
        yield index_share(max(index_size, server.index_size()), truth)
    yield from tenth(options, indexing, home_cpu)
    yield from huge_transcript(options)


def describe(truth: Truth) -> Iterator[Result]:
    sizes = f"{megabytes(truth.size)}, the largest transcript {megabytes(truth.largest_size)}"
    yield Result(f"{len(truth.sessions):,} sessions in {truth.projects} projects, {sizes}")
    yield Result("Of its bytes: " + ", ".join(f"{kind} {size / truth.size:.1%}" for kind, size in truth.sizes.items()))


def first_start(server: Server, answers: Answers) -> tuple[float, float]:
    """The times until the newest sessions were listed, and until the index was complete."""
    server.start()
    wait_until("the newest sessions", lambda: answers.shows_newest(server.get(LIST)), patience=300)
    newest, indexing = server.since_launch(), server.wait_for_index()
    # Checked immediately, so that an index that reports completion too early fails.
    answers.check_usage(server.get(USAGE))
    answers.check_list(server.get(LIST))
    answers.check_rare_word(server.get(search_path(answers.truth.rare_word)))
    return newest, indexing


def queries(server: Server, answers: Answers, peers: PeerTimes) -> Iterator[Result]:
    listing = median_time(partial(server.get, LIST), answers.check_list)
    yield faster(f"List {SESSIONS} sessions", listing, "SDK", peers.listing, 5000)
    seconds = median_time(partial(server.get, search_path(answers.truth.rare_word)), answers.check_rare_word)
    yield faster("Find a rare word", seconds, "rg", peers.rare_word, 30)
    word = answers.truth.commonest_word
    seconds = median_time(partial(server.get, search_path(word)), answers.check_commonest_word)
    yield faster(f'Find the commonest word, "{word}"', seconds, "rg", peers.commonest_word, 15)
    seconds = median_time(partial(server.get, USAGE), answers.check_usage)
    yield Result(
        f"Usage by day: {duration(seconds)}, {seconds / listing:.1f} lists (at most 5)", seconds <= 5 * listing
    )


def word_in_output(server: Server) -> Result:
    """The generator has no such word, so seven further sessions each print one."""
    sessions = []
    for _ in range(7):
        session = Transcript(server.sandbox.home / ".claude", server.sandbox.project)
        session.prompt("Build it")
        session.call(bash("make", "A line of output\n" * 200 + f"error: {OUTPUT_WORD} is not defined"))
        session.save()
        sessions.append(session.id)
    search = partial(server.get, search_path(OUTPUT_WORD))
    wait_until("the word in tool output", lambda: search()["total"] == len(sessions))

    def check(found: list[str]) -> None:
        expect("The sessions that printed the word", sorted(found), sorted(sessions))

    seconds = median_time(search, lambda page: check([hit["sessionId"] for hit in page["items"]]))
    return faster("Find a rare word in tool output", seconds, "rg", time_ripgrep(server.sandbox, OUTPUT_WORD, check), 5)


def restarts(server: Server, answers: Answers, peers: PeerTimes) -> Iterator[Result]:
    last_messages = partial(server.get, messages_path(answers.truth))
    first, ready = [], []
    for _ in range(RESTARTS):
        server.start()
        first.append(time_once(last_messages, answers.check_messages))
        ready.append(server.wait_for_index())
        answers.check_list(server.get(LIST))
    job = f"Last {MESSAGES} messages"
    yield faster(f"{job}, first request after a restart", statistics.median(first), "SDK", peers.last_messages, 1000)
    yield Result(f"{job}, later requests: {duration(median_time(last_messages, answers.check_messages))}")
    yield within("Restart with nothing changed, ready", statistics.median(ready), 1)


def new_lines(server: Server) -> Iterator[Result]:
    session = new_line.terminal_session(server)
    for watcher, watch in ("event stream", new_line.delays_to_events), ("web page", new_line.delays_to_page):
        delays = watch(server, session)
        yield within(f"A new line, to the {watcher} (slowest {duration(max(delays))})", statistics.median(delays), 0.3)


def memory(job: str, server: Server, limit: float = MEMORY_LIMIT) -> Result:
    peak = server.peak_memory()
    return Result(f"{job}, {PEAK_NAME}: {megabytes(peak)} (under {megabytes(limit)})", peak < limit)


def index_share(size: int, truth: Truth) -> Result:
    share = size / truth.size
    text = f"Index size: {megabytes(size)}, {share:.1%} of the history (under {INDEX_SHARE_LIMIT:.0%})"
    return Result(text, share < INDEX_SHARE_LIMIT)


def tenth(options: Options, whole: float, whole_cpu: float) -> Iterator[Result]:
    with home_with(HEAVY_USE.scaled(options.scale / 10), options) as (sandbox, truth):
        server = Server(sandbox)
        _, seconds = first_start(server, Answers(truth))
        server.wait_for_output()
        cpu = new_line.cpu_with_home_open(server)
    costs = f"{duration(whole_cpu)}, with a tenth {duration(cpu)}, {whole_cpu / cpu:.2f} times"
    yield Result(f"Home open, CPU for a new line: {costs} (at most 1.2)", whole_cpu <= 1.2 * cpu)
    low, high = TENTH_RANGE
    figures = f"{duration(seconds)}, {seconds / whole:.3f} of the whole"
    yield Result(f"Index of a tenth: {figures} ({low:.3f} to {high:.3f})", low <= seconds / whole <= high)


def huge_transcript(options: Options) -> Iterator[Result]:
    with home_with(ONE_HUGE_SESSION.scaled(options.scale), options) as (sandbox, truth):
        server, answers = Server(sandbox), Answers(truth)
        _, indexing = first_start(server, answers)
        opening = time_once(partial(server.get, messages_path(truth)), answers.check_messages)
        server.wait_for_output()
        name = f"One transcript of {megabytes(truth.largest_size)}"
        yield Result(f"{name}: indexed in {duration(indexing)}, opened in {duration(opening)}")
        yield memory(f"{name}, peak memory", server, limit=150e6)


def search_path(word: str) -> str:
    return f"/search?q={word}&limit={HITS}"


def messages_path(truth: Truth) -> str:
    return f"/sessions/{truth.largest_session}/messages?last=true&limit={MESSAGES}"
