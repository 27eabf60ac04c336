"""Measures the web app in Chromium, at a phone's size."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from bench.options import Options
from bench.page import first_visit, long_reply, long_session, moving
from bench.page.tab import Tab
from bench.results import Result
from sandbox import browser
from sandbox.home import Sandbox

MEASURES = first_visit.measure, long_reply.measure, long_reply.measure_prose, long_session.measure, moving.measure


def measure(options: Options) -> Iterator[Result]:
    with sync_playwright() as playwright, browser.launch(playwright) as chromium:
        for each in MEASURES:
            with Sandbox(options.ils) as sandbox, (page := browser.phone(playwright, chromium)).context:
                yield from each(Tab(page), sandbox)
