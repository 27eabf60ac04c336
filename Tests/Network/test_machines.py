"""Three servers, each in a network namespace of its own, that are linked, cut off, frozen and restarted."""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import time
import uuid
from contextlib import ExitStack, contextmanager

import pytest

from sandbox.home import TESTED_BUILD, Sandbox
from sandbox.model import text, tool
from sandbox.push import PushService, Subscriber
from sandbox.waiting import eventually


def enter(namespaces):
    for descriptor in namespaces:
        assert ctypes.CDLL(None).setns(descriptor, 0) == 0


class Machine:
    def __init__(self, name, stack):
        script = f"hostname {name}; ip link set lo up; echo; exec cat"
        holder = ["unshare", "--net", "--uts", "sh", "-c", script]
        self.holder = stack.enter_context(subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.holder.stdout.readline()
        with self.inside():
            self.box = stack.enter_context(Sandbox(TESTED_BUILD))
        self.box.model.script = {"Touch": [[tool("Bash", command="echo once >>touched")], [text(f"Done on {name}.")]]}

    @contextmanager
    def inside(self):
        """Sockets and processes that this thread makes stay in the namespace."""
        own, other = (
            [os.open(f"/proc/{process}/ns/{kind}", os.O_RDONLY) for kind in ("net", "uts")]
            for process in ("thread-self", self.holder.pid)
        )
        enter(other)
        try:
            yield
        finally:
            enter(own)
            for descriptor in own + other:
                os.close(descriptor)

    def shell(self, script):
        with self.inside():
            return subprocess.check_output(script, shell=True, text=True)

    def connect(self, other, net):
        self.shell(f"ip link add eth{net} type veth peer name eth{net} netns {other.holder.pid}")
        for number, machine in enumerate([self, other], 1):
            machine.shell(f"ip address add 10.77.{net}.{number}/24 dev eth{net} && ip link set eth{net} up")
        for machine in self, other:
            eventually(lambda machine=machine: "state UP" in machine.shell(f"ip link show eth{net}"))

    def start(self):
        with self.inside():
            self.box.start("--lan")

    def call(self, method, path, body=None):
        with self.inside():
            return self.client.call(method, path, body)

    def refusal(self, method, path, body=None):
        with pytest.raises(RuntimeError) as refusal:
            self.call(method, path, body)
        return str(refusal.value)

    def link(self, other):
        return self.call("POST", "/machines", {"link": other.box.pairing_link()})

    def state_of(self, other):
        return next(item for item in self.call("GET", "/machines")["items"] if item["id"] == other.id)


@pytest.fixture
def machines():
    with ExitStack() as stack:
        laptop, desk, rack = (Machine(name, stack) for name in ("laptop", "desk", "rack"))
        laptop.connect(desk, 1)
        laptop.connect(rack, 2)
        laptop.connect(rack, 3)
        for machine in laptop, desk, rack:
            machine.start()
            machine.client = machine.box.client()
            machine.id = machine.call("GET", "/server/status")["machineId"]
            made = machine.call("POST", "/sessions", {"path": str(machine.box.project), "trust": True})
            machine.session = made["id"]
        yield laptop, desk, rack
        desk.box.server.send_signal(signal.SIGCONT)


def test_work_goes_on_while_machines_are_cut_off_frozen_and_restarted(machines):
    laptop, desk, rack = machines
    with laptop.inside():
        service = PushService()
    laptop.box.stop()
    laptop.box.environment["ILS_PUSH_ORIGIN"] = service.origin
    laptop.start()

    assert "own link" in laptop.refusal("POST", "/machines", {"link": laptop.box.pairing_link()})
    link = desk.box.pairing_link()
    assert "?pin=" in link
    wrong_pin = link.partition("?pin=")[0] + "?pin=" + "A" * 43 + "#" + link.partition("#")[2]
    assert "Its key is not" in laptop.refusal("POST", "/machines", {"link": wrong_pin})
    assert "encrypted" in laptop.refusal("POST", "/machines", {"link": link.replace("https", "http")})
    assert "desk is online" in laptop.box.run("link", link).stdout
    assert "linked already" in laptop.refusal("POST", "/machines", {"link": desk.box.pairing_link()})
    assert laptop.link(rack)["status"] == "online"
    assert "desk (linked machine)" not in desk.box.run("devices").stdout
    assert "laptop (linked machine)" in desk.box.run("devices").stdout
    own_link = laptop.box.pairing_link()
    own_link = f"https://10.77.1.1:{laptop.box.port}/pair" + own_link.partition("/pair")[2]
    assert desk.call("POST", "/machines", {"link": own_link})["name"] == "laptop"
    listed = laptop.call("GET", "/sessions?machines=all")
    assert [item["machineName"] for item in listed["items"]] == ["rack", "desk", "laptop"]
    assert len(desk.call("GET", "/sessions?machines=all")["items"]) == 2
    assert "machineId" not in laptop.call("GET", "/sessions")["items"][0]

    # An approval is answered through the link, and each alert comes once.
    browser = Subscriber(service)
    laptop.call("PUT", "/alerts/push", browser.subscription)
    send, message = f"/sessions/{desk.session}/messages?machine={desk.id}", {"prompt": "Touch"}
    laptop.call("POST", send, message | {"messageId": str(uuid.uuid4())})
    [card] = eventually(lambda: laptop.call("GET", "/chat/permissions?machines=all")["items"])
    [alert] = eventually(lambda: browser.alerts)
    assert alert["title"].startswith("desk: ") and alert["machine"] == card["machineId"] == desk.id
    assert alert["url"].startswith(f"/sessions/{desk.session}@{desk.id}?card=")
    answer = f"/chat/permission/{card['requestId']}?machine="
    assert "404" in laptop.refusal("POST", answer + rack.id, {"decision": "allow"})

    # A frozen machine delays only the first request that waits for it.
    desk.box.server.send_signal(signal.SIGSTOP)
    assert laptop.call("GET", "/sessions?machines=all&search=app")["unanswered"] == [desk.id]
    start = time.monotonic()
    assert laptop.call("GET", "/search?q=touch&machines=all")["unanswered"] == [desk.id]
    assert time.monotonic() - start < 2
    eventually(lambda: laptop.state_of(desk)["status"] == "asleep")
    refusal = laptop.refusal("POST", answer + desk.id, {"decision": "allow"})
    assert "Last seen" in refusal and "Nothing was sent" in refusal
    desk.box.server.send_signal(signal.SIGCONT)
    eventually(lambda: laptop.state_of(desk)["status"] == "online")

    # What happens while the laptop is down reaches it later.
    laptop.box.stop()
    desk.call("POST", f"/chat/permission/{card['requestId']}", {"decision": "allow"})
    eventually(lambda: desk.call("GET", f"/sessions/{desk.session}").get("isUnread"))
    laptop.start()
    eventually(lambda: len(browser.alerts) > 1)
    hits = eventually(lambda: laptop.call("GET", "/search?q=done&machines=all")["items"])
    assert [(hit["machineName"], hit["snippet"]) for hit in hits] == [("desk", "Done on desk.")]
    assert [alert["title"] for alert in browser.alerts[1:]] == ["desk: Claude has finished"]
    assert (desk.box.project / "touched").read_text() == "once\n"
    assert not any((machine.box.project / "touched").exists() for machine in (laptop, rack))

    # The address of the pairing link is cut, and another that the link has learnt takes over.
    eventually(lambda: laptop.state_of(rack)["status"] == "online")
    before = laptop.state_of(rack)["address"]
    laptop.shell(f"ip link delete eth{before.split('.')[2]}")
    assert "503" in laptop.refusal("GET", f"/sessions?machine={rack.id}")
    eventually(lambda: (state := laptop.state_of(rack))["status"] == "online" and state["address"] != before)

    rack.box.stop()
    shutil.rmtree(rack.box.home / ".ils/certificates")
    rack.start()
    eventually(lambda: "Its key is not" in laptop.state_of(rack).get("problem", ""))
    assert laptop.link(rack)["status"] == "online"

    device = next(item for item in desk.call("GET", "/devices")["items"] if item.get("isLink"))
    desk.call("DELETE", f"/devices/{device['id']}")
    eventually(lambda: "revoked" in laptop.state_of(desk).get("problem", ""))
    assert "The other machine refused" in laptop.refusal("POST", "/machines", {"link": link})
    assert "502" in laptop.refusal("POST", send, message)
    links = sum("isLink" in item for item in rack.call("GET", "/devices")["items"])
    laptop.call("DELETE", f"/machines/{rack.id}")
    assert sum("isLink" in item for item in rack.call("GET", "/devices")["items"]) == links - 1
    assert "ils_" not in json.dumps(laptop.call("GET", "/machines")) + laptop.box.log
    service.close()
