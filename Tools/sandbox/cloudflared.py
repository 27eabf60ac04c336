#!/usr/bin/env python3
"""A mock of `cloudflared`, with the arguments, log lines and exits of version 2026.8.2's source.

It uses no network. It logs each start in `$HOME/.cloudflared-mock/starts`, and obeys the word that a test
writes to the file `order` there: `die`, `drop`, `disown`, `connect`, or before a start `offline` or `unrouted`.
"""

import argparse
import base64
import json
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from uuid import UUID

FOLDER = Path(os.environ["HOME"]) / ".cloudflared-mock"


def say(line: str) -> None:
    # A test of reaping needs a process that outlives its reader.
    with suppress(BrokenPipeError):
        os.write(2, f"{line}\n".encode())


def log(level: str, message: str) -> None:
    say(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime())} {level} {message}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    tunnel = parser.add_subparsers(required=True).add_parser("tunnel", allow_abbrev=False)
    tunnel.add_argument("--no-autoupdate", action="store_true")
    tunnel.add_argument("--config")
    tunnel.add_argument("--grace-period")
    tunnel.add_argument("--protocol", choices=["auto", "quic", "http2"])
    run = tunnel.add_subparsers(dest="command").add_parser("run", allow_abbrev=False)
    for command in tunnel, run:
        command.add_argument("--url")
        command.add_argument("--no-tls-verify", action="store_true")
    return parser.parse_args()


def take_order(*understood: str) -> str | None:
    with suppress(FileNotFoundError):
        if (order := (FOLDER / "order").read_text()) in understood:
            (FOLDER / "order").unlink()
            return order
    return None


def note_start() -> int:
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / "starts").open("a") as starts:
        print(json.dumps({"pid": os.getpid(), "at": time.time(), "arguments": sys.argv[1:]}), file=starts)
    return len((FOLDER / "starts").read_text().splitlines())


def connect(count: int) -> None:
    for index in range(count):
        connection = f"connection=00000000-0000-4000-8000-00000000000{index}"
        fields = f"connIndex={index} {connection} event=0 ip=192.0.2.1 location=ams01 protocol=quic"
        log("INF", f"Registered tunnel connection {fields}")


def open_quick_tunnel(number: int) -> None:
    log("INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if take_order("offline"):
        say('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host')
        sys.exit(1)
    title = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    border = "+" + "-" * (len(title) + 4) + "+"
    rows = [f"|  {text.ljust(len(title))}  |" for text in (title, f"https://mock-{number}.trycloudflare.com")]
    for line in border, *rows, border:
        log("INF", line)
    connect(1)


def open_named_tunnel(service: str) -> None:
    try:
        tunnel = UUID(json.loads(base64.b64decode(os.environ["TUNNEL_TOKEN"], validate=True))["t"])
    except (KeyError, ValueError):
        say("Provided Tunnel token is not valid.\nSee 'cloudflared tunnel run --help'.")
        sys.exit(255)
    log("INF", f"Starting tunnel tunnelID={tunnel}")
    connect(4)
    ours = [] if take_order("unrouted") else [{"hostname": "ils.example.com", "service": service}]
    rules = [{"hostname": "blog.example.com", "service": "http://localhost:1"}, *ours, {"service": "http_status:404"}]
    log("INF", f"Updated to new configuration config={json.dumps(json.dumps({'ingress': rules}))} version=1")


def shut_down(*_: object) -> None:
    log("INF", "Initiating graceful shutdown due to signal terminated ...")
    sys.exit(0)


def main() -> None:
    arguments, number = parse_arguments(), note_start()
    signal.signal(signal.SIGTERM, shut_down)
    if arguments.config == "/dev/null":
        log("ERR", "Configuration file /dev/null was empty")
    if arguments.command == "run":
        open_named_tunnel(arguments.url.replace("127.0.0.1", "localhost"))
    else:
        open_quick_tunnel(number)
    where = "connIndex=0 event=0 ip=192.0.2.1"
    # Exits when the test's home folder is removed, in case the test fails to stop it.
    while FOLDER.exists():
        match take_order("die", "drop", "disown", "connect"):
            case "die":
                sys.exit(1)
            case "drop":
                log("ERR", f'Serve tunnel error error="timeout: no recent network activity" {where}')
                log("INF", f"Retrying connection in up to 1s {where}")
            case "disown":
                log("ERR", f'Register tunnel error from server side error="Unauthorized: Tunnel not found" {where}')
            case "connect":
                connect(1)
        time.sleep(0.02)


if __name__ == "__main__":
    main()
