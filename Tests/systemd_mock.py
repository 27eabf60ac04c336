#!/usr/bin/python3
"""Stands in for systemctl, loginctl and systemd-run. It runs the unit's command with only the unit's environment."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

# A link to this file stands in a folder of the scratch home.
home = Path(sys.argv[0]).parents[1]
pid_file = home / "service.pid"


def words(line):
    """By the rules of systemd.syntax(7), for words in double quotes."""
    quoted = re.findall(r'"((?:[^"\\]|\\.)*)"', line)
    assert not any(re.search("%", word.replace("%%", "")) for word in quoted), "a specifier would be expanded"
    return [re.sub(r'\\(["\\])', r"\1", word).replace("%%", "%") for word in quoted]


def is_running():
    return pid_file.exists() and Path(f"/proc/{pid_file.read_text()}/cwd").exists()


def stop():
    if is_running():
        os.kill(int(pid_file.read_text()), signal.SIGTERM)
    while is_running():
        time.sleep(0.02)


def start():
    lines = (home / ".config/systemd/user/ils.service").read_text().splitlines()
    [command] = [words(line) for line in lines if line.startswith("ExecStart=")]
    assert not any("$" in word.replace("$$", "") for word in command), "a variable would be expanded"
    environment = dict(words(line)[0].split("=", 1) for line in lines if line.startswith("Environment="))
    environment["INVOCATION_ID"] = "1"
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    # As a daemon, since the command that calls this ends its own descendants.
    if os.fork() == 0:
        command = [word.replace("$$", "$") for word in command]
        server = subprocess.Popen(command, env=environment, cwd=home, start_new_session=True, **quiet)
        pid_file.write_text(str(server.pid))
        os._exit(0)
    os.wait()


with (home / "calls").open("a") as calls:
    print(Path(sys.argv[0]).name, *sys.argv[1:], file=calls)
if any(word in sys.argv for word in os.environ.get("REFUSED", "").split()):
    sys.exit("Access denied")
if "--scope" in sys.argv:
    program = sys.argv[sys.argv.index("--") + 1 :]
    os.execv(program[0], program)
if "is-active" in sys.argv:
    sys.exit(0 if is_running() else 3)
if "restart" in sys.argv or "disable" in sys.argv:
    stop()
if "restart" in sys.argv:
    start()
