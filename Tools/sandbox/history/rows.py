"""The shapes of a transcript's rows in the pinned CLI, without the fields that link a row into its session."""

import base64
import json
from collections import Counter

from sandbox.history.tools import ToolCall
from sandbox.model import Json

VERSION = "2.1.358"
# Made up, as the tokens are. They only give a session's cost a believable size.
DOLLARS_PER_MILLION = {
    "inputTokens": 4,
    "outputTokens": 20,
    "cacheReadInputTokens": 0.4,
    "cacheCreationInputTokens": 5,
}

ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def line(row: Json) -> bytes:
    return ENCODER.encode(row).encode() + b"\n"


def text(words: str) -> Json:
    return {"type": "text", "text": words}


def image(png: bytes) -> Json:
    source = {"type": "base64", "media_type": "image/png", "data": base64.b64encode(png).decode()}
    return {"type": "image", "source": source}


def user(content: str | list[Json], prompt_id: str) -> Json:
    return {"promptId": prompt_id, "type": "user", "message": {"role": "user", "content": content}}


def typed_prompt(content: str | list[Json], prompt_id: str, turn: int, permission_mode: str) -> Json:
    return user(content, prompt_id) | {
        "permissionMode": permission_mode,
        "origin": {"kind": "human"},
        "promptSource": "typed",
        "turnOrigin": "human",
        "turnPromptId": prompt_id,
        "turnPosition": {"promptIndex": turn, "turnIndex": turn},
    }


def api_message(message_id: str, model: str, tokens: Counter[str], stop_reason: str) -> Json:
    """What every row of one reply repeats."""
    usage = {
        "input_tokens": tokens["inputTokens"],
        "cache_creation_input_tokens": tokens["cacheCreationInputTokens"],
        "cache_read_input_tokens": tokens["cacheReadInputTokens"],
        "output_tokens": tokens["outputTokens"],
        "output_tokens_details": {"thinking_tokens": 0},
        "server_tool_use": {"web_search_requests": 0, "web_fetch_requests": 0},
        "service_tier": "standard",
        "cache_creation": {
            "ephemeral_1h_input_tokens": 0,
            "ephemeral_5m_input_tokens": tokens["cacheCreationInputTokens"],
        },
        "inference_geo": "",
        "iterations": [],
        "speed": "standard",
        "fallback_credit": None,
    }
    return {
        "id": message_id,
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [],
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": usage,
        "stop_details": None,
    }


def assistant(message: Json, block: Json, index: int, request_id: str) -> Json:
    return {
        "message": message | {"content": [block]},
        "apiBlockIndex": index,
        "requestRef": request_id,
        "requestedModel": message["model"],
        "promptCacheRequested": "5m",
        "type": "assistant",
        "effort": "medium",
        "perTurnEffort": "medium",
        "madeBy": "model",
    }


def tool_result(call: ToolCall, call_id: str, call_row: str, prompt_id: str) -> Json:
    content = call.result if isinstance(call.result, str) else [image(call.result)]
    block = {"tool_use_id": call_id, "type": "tool_result", "content": content, "is_error": call.is_error}
    details = f"Error: {content}" if call.is_error else call.details
    return user([block], prompt_id) | {
        **({} if details is None else {"toolUseResult": details}),
        "sourceToolAssistantUUID": call_row,
        "toolResultScreened": False,
        "permissionDecision": {"decision": "accept", "source": "config"},
    }


def system(subtype: str, **fields: object) -> Json:
    return {"type": "system", "subtype": subtype, "isMeta": False, **fields}


def cost_state(tokens_by_model: dict[str, Counter[str]], started: float, ended: float) -> Json:
    models = {model: model_usage(tokens) for model, tokens in tokens_by_model.items()}
    milliseconds = round(1000 * (ended - started))
    return {
        "type": "cost-state",
        "totalCostUSD": sum(usage["costUSD"] for usage in models.values()),
        "totalAPIDuration": milliseconds // 2,
        "totalAPIDurationWithoutRetries": milliseconds // 2,
        "totalToolDuration": milliseconds // 4,
        "totalLinesAdded": 0,
        "totalLinesRemoved": 0,
        "totalDuration": milliseconds,
        "startTime": round(1000 * started),
        "modelUsage": models,
        "hasUnknownModelCost": False,
    }


def model_usage(tokens: Counter[str]) -> Json:
    return {
        **tokens,
        "thinkingTokens": 0,
        "cacheCreationEphemeral5mInputTokens": tokens["cacheCreationInputTokens"],
        "cacheCreationEphemeral1hInputTokens": 0,
        "webSearchRequests": 0,
        "costUSD": sum(tokens[kind] * rate for kind, rate in DOLLARS_PER_MILLION.items()) / 1e6,
    }


def subagent_meta(description: str, call_id: str, model: str) -> Json:
    return {
        "agentType": "general-purpose",
        "isBuiltIn": True,
        "description": description,
        "toolUseId": call_id,
        "spawnDepth": 1,
        "model": model,
        "finished": True,
    }
