"""The main flow in WebKit, the engine of every browser on an iPhone."""

import os
import subprocess
import sys

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from sandbox.git import git, make_repository
from sandbox.model import text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver exists only on Linux")

NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


@pytest.fixture
def display():
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as screen, open(reading) as number:
        os.close(writing)
        yield f":{number.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, server):
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(server.make_folder(".webkit")), "DISPLAY": display}
    service = Service("/usr/bin/WebKitWebDriver", env=environment)
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
        driver.set_window_size(450, 850)
        yield driver


def wait(driver, condition):
    return WebDriverWait(driver, 30, poll_frequency=0.05, ignored_exceptions=NOT_YET).until(lambda _: condition())


def find(driver, selector, words=""):
    # Not the driver's own `text`, which is empty for an element that hides its overflow.
    script = "return [...document.querySelectorAll(arguments[0])].find(e => e.innerText.includes(arguments[1])) ?? null"
    return wait(driver, lambda: driver.execute_script(script, selector, words))


def click(driver, selector, words=""):
    find(driver, selector, words)
    wait(driver, lambda: driver.execute_script("return document.readyState") == "complete")
    wait(driver, lambda: find(driver, selector, words).click() is None)


# Selenium's own class for WebKitGTK causes it.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_pair_chat_approve_read_code_and_commit(webkit, server, client):
    make_repository(server, server.project, {"a.txt": "a\n"})
    server.model.script["Write"][1] = [text("```python\nreturn 1\n```\nFirst half. ", then="Second half.")]
    webkit.get(server.pairing_link())
    click(webkit, "button", "Pair")
    find(webkit, "h1", "Home")
    webkit.get(f"{server.url}/sessions/new?path={server.project}")
    click(webkit, "button", "Start session")
    click(webkit, "button", "Trust and start")
    find(webkit, "#composer textarea").send_keys("Write a note")
    click(webkit, "#send")
    find(webkit, ".approval", "Written by the tool.")
    wait(webkit, lambda: find(webkit, "[data-decision=allow]").value_of_css_property("pointer-events") != "none")
    click(webkit, "[data-decision=allow]")
    find(webkit, ".reply", "First half.")
    webkit.refresh()
    find(webkit, ".code .k", "return")
    server.model.released.set()
    find(webkit, ".reply", "First half. Second half.")

    client.call("POST", f"/projects/{client.call('GET', '/projects')['items'][0]['id']}/trust")
    click(webkit, "[aria-label=Changes]")
    find(webkit, ".added", "Written by the tool.")
    find(webkit, ".commit textarea").send_keys("Add a note")
    click(webkit, ".commit button")
    find(webkit, ".banner", "Committed as")
    assert git(server, server.project, "show", "HEAD:note.txt") == "Written by the tool.\n"
