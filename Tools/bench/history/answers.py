"""Checks answers against what the generator wrote, so that a fast wrong one fails."""

from dataclasses import dataclass

from bench.results import expect
from sandbox.history import Truth
from sandbox.model import Json

SESSIONS = 50
MESSAGES = 100
HITS = 50


@dataclass(frozen=True)
class Answers:
    truth: Truth

    def shows_newest(self, page: Json) -> bool:
        """Whether the page lists the newest sessions, each with a title, even if other fields are still missing."""
        titled = {item["id"] for item in page["items"] if item.get("name") or item.get("firstPrompt")}
        return titled == set(self.truth.sessions[:SESSIONS])

    def check_list(self, page: Json) -> None:
        expect("Sessions in all", page["total"], len(self.truth.sessions))
        self.check_newest([item["id"] for item in page["items"]])
        expect("Every session has a title", self.shows_newest(page), True)
        times = [item["lastActiveAt"] for item in page["items"]]
        expect("The order of the list", times, sorted(times, reverse=True))

    def check_newest(self, sessions: list[str]) -> None:
        # Sorted, since two sessions may end within the same second.
        expect("The newest sessions", sorted(sessions), sorted(self.truth.sessions[:SESSIONS]))

    def check_messages(self, page: Json) -> None:
        self.check_ending([item["content"] for item in page["items"]])

    def check_ending(self, texts: list[str]) -> None:
        """Takes each message's text, which is empty for one that only calls a tool or answers it."""
        expect("The number of messages", len(texts), MESSAGES)
        spoken = [text for text in texts if text]
        expect("Some of the messages have text", bool(spoken), True)
        expect("The last prompts and replies", spoken, self.truth.largest_ending[-len(spoken) :])

    def check_rare_word(self, page: Json) -> None:
        self.check_rare_word_sessions([hit["sessionId"] for hit in page["items"]])
        check_snippets(page, self.truth.rare_word)

    def check_rare_word_sessions(self, sessions: list[str]) -> None:
        expect("The sessions with the rare word", sorted(sessions), sorted(self.truth.rare_word_sessions))

    def check_commonest_word(self, page: Json) -> None:
        expect("Hits for the commonest word", len(page["items"]), HITS)
        expect("Hits in no session", {hit["sessionId"] for hit in page["items"]} - set(self.truth.sessions), set())
        check_snippets(page, self.truth.commonest_word)

    def check_most_sessions(self, sessions: list[str]) -> None:
        found = set(sessions) & set(self.truth.sessions)
        expect("The commonest word is in most sessions", len(found) > len(self.truth.sessions) / 2, True)

    def check_usage(self, report: Json) -> None:
        expect("Tokens in all", {kind: report["totals"].get(kind) for kind in self.truth.tokens}, self.truth.tokens)


def check_snippets(page: Json, word: str) -> None:
    lacking = [hit["snippet"] for hit in page["items"] if word not in hit["snippet"].lower()]
    expect(f'Snippets without "{word}"', lacking, [])
