"""These tests open ports and change the machine's addresses, so they run one at a time, in `isolate-network`."""

import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from lan import ADDRESS
from sandbox.home import TESTED_BUILD, Sandbox

expect.set_options(timeout=15_000)


@pytest.fixture(autouse=True)
def own_network():
    if not os.environ.get("ILS_TEST_NETWORK"):
        pytest.skip("--lan is tried only under scripts/isolate-network")
    Path("/etc/hosts").write_text(f"127.0.0.1 localhost\n{ADDRESS} desk.local\n")


@pytest.fixture
def sandbox(own_network):
    with Sandbox(TESTED_BUILD) as sandbox:
        yield sandbox


@pytest.fixture
def add_interface():
    added = []

    def add(name, address):
        added.append(name)
        script = f"ip link add {name} type veth peer name {name}-far && ip address add {address} dev {name}"
        subprocess.run(f"{script} && ip link set {name} up && ip link set {name}-far up", shell=True, check=True)

    yield add
    for name in added:
        subprocess.run(["ip", "link", "delete", name], check=True)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright
