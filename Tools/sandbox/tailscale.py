#!/usr/bin/python3
"""A mock of the `tailscale` command, after `cmd/tailscale/cli` and `ipn/serve.go` in Tailscale's source.

Its state is `~/.tailscale-mock.json`, where a test sets `state`, `https`, `operator` and `serve`, the serve config.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

NAME = "desk.tail1234.ts.net"
ADDRESS = "100.101.102.103"
STATE_FILE = ".tailscale-mock.json"


def status(state: dict[str, Any]) -> dict[str, Any]:
    is_known = state["state"] != "NeedsLogin"
    return {
        "BackendState": state["state"],
        "TailscaleIPs": [ADDRESS, "fd7a:115c:a1e0::1"] if is_known else None,
        "Self": {"DNSName": f"{NAME}." if is_known else ""},
        "CertDomains": [NAME] if is_known and state["https"] is True else None,
    }


def serve(state: dict[str, Any], arguments: list[str]) -> None:
    flags = dict([*word.split("=", 1), ""][:2] for word in arguments if word.startswith("--"))
    port, target, config = flags["--https"], arguments[-1], state["serve"] or {}
    site = f"{NAME}:{port}"
    handlers = config.get("Web", {}).get(site, {}).get("Handlers", {})
    if target == "off":
        for path in [flags["--set-path"]] if "--set-path" in flags else list(handlers):
            del handlers[path]
        if not handlers:
            del config["Web"][site], config["TCP"][port]
    elif "--bg" not in flags:
        sys.exit("The real command would stay in the foreground.")
    elif any(port in session.get("TCP", {}) for session in config.get("Foreground", {}).values()):
        sys.exit("foreground already exists under this port")
    else:
        # Like the real command, it replaces whatever was at this path.
        config.setdefault("TCP", {})[port] = {"HTTPS": True}
        config.setdefault("Web", {})[site] = {"Handlers": {**handlers, "/": {"Proxy": target}}}
    if not state["operator"]:
        sys.exit("sending serve config: Access denied: serve config denied")
    state["serve"] = {name: part for name, part in config.items() if part}


def main(arguments: list[str]) -> None:
    file = Path(os.environ["HOME"]) / STATE_FILE
    state = {"state": "Running", "https": True, "operator": True, "serve": None}
    state |= json.loads(file.read_text()) if file.exists() else {}
    if state["state"] == "down":
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    elif arguments[:2] == ["status", "--json"]:
        print(json.dumps(status(state)))
    elif arguments == ["serve", "status", "--json"]:
        print(json.dumps(state["serve"]))
    elif state.get("declines"):
        # The real command exits with 0 when the control server tells it not to wait for a feature.
        print(state["declines"])
    else:
        serve(state, arguments[1:])
        file.with_suffix(".new").write_text(json.dumps(state))
        file.with_suffix(".new").replace(file)


if __name__ == "__main__":
    main(sys.argv[1:])
