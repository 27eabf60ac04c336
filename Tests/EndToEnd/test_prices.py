"""The price list, held against what the real CLI charges for whatever the model mock reports."""

import json
import subprocess

import pytest

from sandbox.home import CLAUDE
from sandbox.waiting import eventually

PAST_MODELS = [
    "claude-opus-5-5",
    "claude-opus-5",
    "claude-opus-4-8",
    "claude-opus-4-7",
    "claude-opus-4-6",
    "claude-opus-4-5-20251101",
    "claude-opus-4-1-20250805",
    "claude-opus-4-20250514",
    "claude-sonnet-5-5",
    "claude-sonnet-5",
    "claude-sonnet-4-6",
    "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "claude-sonnet-4@20250514",
    "claude-3-7-sonnet-20250219",
    "claude-3-5-sonnet-20241022",
    "claude-haiku-4-5-20251001",
    "claude-3-5-haiku-20241022",
    "claude-fable-5",
    "claude-fable-5-1",
    "claude-mythos-5",
    "claude-mythos-5-1",
]
USAGE = {
    "input_tokens": 7000,
    "cache_read_input_tokens": 90_000,
    "cache_creation_input_tokens": 11_000,
    "cache_creation": {"ephemeral_1h_input_tokens": 3000, "ephemeral_5m_input_tokens": 8000},
    "server_tool_use": {"web_search_requests": 2},
}


def test_the_estimates_for_a_killed_session_are_what_the_cli_charged(server, client):
    switches = {"DISABLE_COMPACT": "1", "CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP": "1"}
    flags = ["-p", "--bare", "--verbose", "--input-format=stream-json", "--output-format=stream-json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([CLAUDE, *flags], env=server.environment | switches, cwd=server.project, **pipes) as cli:

        def exchange(row, answer):
            print(json.dumps(row), file=cli.stdin, flush=True)
            return next(row for row in map(json.loads, cli.stdout) if row["type"] == answer)

        def ask(**request):
            return exchange({"type": "control_request", "request_id": "1", "request": request}, "control_response")

        present = {model["resolvedModel"] for model in ask(subtype="initialize")["response"]["response"]["models"]}
        models = [*sorted(present), *PAST_MODELS]
        for number, model in enumerate([*models, "claude-unheard-of-9"]):
            ask(subtype="set_model", model=model)
            server.model.usage = USAGE | {"speed": "fast"} | ({"inference_geo": "us"} if number % 2 else {})
            result = exchange({"type": "user", "message": {"role": "user", "content": "Hi"}}, "result")
        usage = lambda: client.call("GET", "/usage?by=model")  # noqa: E731
        eventually(lambda: len(usage()["groups"]) > len(models))
        cli.kill()

    report = usage()
    charged = {model: result["modelUsage"][model]["costUSD"] for model in models}
    assert {group["key"]: group["costUSD"] for group in report["groups"] if group["isEstimate"]} == pytest.approx(
        charged
    )
    assert report["unpricedModels"] == ["claude-unheard-of-9"]
