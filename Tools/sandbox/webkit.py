"""WebKitGTK, the engine of every browser on an iPhone, on a display of its own. Linux only."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
    # WebKit's answer to a script that arrives while the page is being left for the next one.
    exceptions.NoSuchFrameException,
)


@contextmanager
def display() -> Iterator[str]:
    reading, writing = os.pipe()
    # The socket in /tmp would be shared with other test runs. The abstract one belongs to this network namespace.
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-nolisten", "unix"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as screen, open(reading) as number:
        os.close(writing)
        try:
            yield f":{number.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def launch(home: Path) -> Iterator[WebDriver]:
    with display() as screen:
        service = Service(
            "/usr/bin/WebKitWebDriver", env={"PATH": "/usr/bin:/bin", "HOME": str(home), "DISPLAY": screen}
        )
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
            driver.set_window_size(450, 850)
            yield driver


def wait(driver: WebDriver, condition: Callable[[], Any]) -> Any:
    return WebDriverWait(driver, 30, poll_frequency=0.05, ignored_exceptions=NOT_YET).until(lambda _: condition())


def find(driver: WebDriver, selector: str, words: str = "") -> Any:
    # Not the driver's own `text`, which is empty for an element that hides its overflow.
    script = "return [...document.querySelectorAll(arguments[0])].find(e => e.innerText.includes(arguments[1])) ?? null"
    return wait(driver, lambda: driver.execute_script(script, selector, words))


def click(driver: WebDriver, selector: str, words: str = "") -> None:
    find(driver, selector, words)
    wait(driver, lambda: driver.execute_script("return document.readyState") == "complete")
    wait(driver, lambda: find(driver, selector, words).click() is None)
