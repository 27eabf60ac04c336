"""The first start and `ils setup`, in a terminal."""

import json
import os
import pty
import re
import select
import subprocess
from contextlib import contextmanager

import zxingcpp
from PIL import Image

from lan import ADDRESS, answers
from sandbox import tailscale
from sandbox.client import Client
from sandbox.home import ROOT


class Console:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.unread = descriptor, process, b""

    def until(self, words):
        """What has been shown since the last call, up to these words."""
        while words.encode() not in self.unread:
            assert select.select([self.descriptor], [], [], 20)[0], self.unread.decode()
            self.unread += os.read(self.descriptor, 1 << 16)
        shown, _, self.unread = self.unread.partition(words.encode())
        return shown.decode() + words

    def answer(self, question, text):
        shown = self.until(question)
        os.write(self.descriptor, f"{text}\n".encode())
        return shown


@contextmanager
def console(sandbox, *arguments):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([sandbox.ils, *arguments], env=sandbox.environment, **streams) as process:
        try:
            yield Console(ours, process)
        finally:
            process.terminate()
    os.close(ours)
    os.close(theirs)


def scan(shown):
    """The text of each QR code."""
    texts = []
    for code in re.findall(r"(?:  \x1b\[38.*\n)+", shown):
        rows = [[cell in dark for cell in line] for line in re.findall(r"231m(.*?)\x1b", code) for dark in ("█▀", "█▄")]
        picture = Image.frombytes(
            "L", (len(rows[0]), len(rows)), bytes(0 if dark else 255 for row in rows for dark in row)
        )
        texts.append(zxingcpp.read_barcode(picture.resize((400, 400), Image.Resampling.NEAREST)).text)
    return texts


def mock_programs(sandbox):
    programs = sandbox.make_folder("bin")
    for name in "systemctl", "loginctl":
        (programs / name).symlink_to(ROOT / "Tests/systemd_mock.py")
    sandbox.environment["PATH"] = f"{programs}:{sandbox.environment['PATH']}"


def test_without_tailscale_enter_chooses_this_network_and_it_is_asked_once(sandbox):
    mock_programs(sandbox)
    (sandbox.home / "linked.json").write_bytes(b'\xef\xbb\xbf{\r\n  "port": 7070\r\n}\r\n')
    (sandbox.make_folder(".ils") / "config.json").symlink_to(sandbox.home / "linked.json")
    with console(sandbox) as first:
        offers = first.answer("[2]:", "lan")
        assert "Type one of the numbers" in first.answer("[2]:", "")
        assert re.findall(r"\d\. (.*)\r", offers) == [
            "Tailscale",
            "This network",
            "Cloudflare tunnel",
            "This computer only",
        ]
        guide, link = scan(first.answer("hook. [y/N]", ""))
        assert guide == "http://desk.local:7070/certificate"
        assert re.fullmatch(r"https://desk\.local:7070/pair\?pin=[\w-]{43}#\w+", link)
        first.answer("restart? [y/N]", "yse")
        assert "Type y or n" in first.answer("restart? [y/N]", "")
        assert '"event"' not in first.until("Ctrl-C stops it") and answers(ADDRESS, 7070)
    assert (sandbox.home / "linked.json").read_bytes() == b'\xef\xbb\xbf{\r\n  "port": 7070,\r\n  "lan": true\r\n}\r\n'
    assert not (sandbox.home / ".claude/settings.json").exists() and not (sandbox.home / ".config").exists()

    del sandbox.environment["ANTHROPIC_API_KEY"]
    with console(sandbox) as second:
        shown = second.until("same code:")
        assert "Choose" not in shown and "claude auth login" in shown
        with console(sandbox, "setup") as setup:
            assert "This network (on)" in setup.answer("[2]:", "3")
            assert "/nowhere/cloudflared" in setup.answer("[2]:", "4")
            assert "http://127.0.0.1:7070/pair#" in setup.until("[y/N]") and not answers(ADDRESS, 7070)
    assert "needs a terminal" in sandbox.run("setup").stderr


def test_with_no_answer_it_stays_on_this_computer_and_prints_a_link(sandbox):
    with console(sandbox, "--port=7072") as first:
        first.until("[2]:")
        os.write(first.descriptor, b"\x04")
        assert "http://127.0.0.1:7072/pair#" in first.until("Ctrl-C stops it") and not answers(ADDRESS, 7072)


def test_tailscale_is_explained_until_it_works_and_the_service_takes_over(sandbox):
    mock_programs(sandbox)
    sandbox.environment["ILS_TAILSCALE"] = str(ROOT / "Tools/sandbox/tailscale.py")
    state = sandbox.home / tailscale.STATE_FILE
    state.write_text('{"operator": false}')
    try:
        with console(sandbox, "--port=7071") as first:
            first.answer("[1]:", "")
            first.until("--operator=$USER")
            state.write_text("{}")
            first.answer("[1]:", "")
            (link,) = scan(first.answer("hook. [y/N]", "y"))
            assert link.startswith(f"https://{tailscale.NAME}:4570/pair#")
            first.answer("restart? [y/N]", "y")
            first.until("starts by itself")
            first.until("still works")
            assert first.process.wait(20) == 0
        assert "127.0.0.1:7071" in sandbox.run("service", "status").stdout and not answers(ADDRESS, 7071)
        assert "http://127.0.0.1:7071" in json.dumps(json.loads(state.read_text())["serve"])
        assert Client(7071, "").call("POST", "/auth/pair", {"code": link.split("#")[1], "deviceName": "Phone"})["token"]
        assert "hook ask" in (sandbox.home / ".claude/settings.json").read_text()
    finally:
        sandbox.run("service", "uninstall")
