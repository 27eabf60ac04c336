"""Remakes the pictures in the docs from the demo: `python -m screenshots FOLDER [ILS]`."""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import demo
from sandbox import browser
from sandbox.home import RELEASE_BUILD, Sandbox

GAP = 24


def capture(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(pictures) + GAP, height + 2 * GAP), "#2A2A2A")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + index * (width + GAP), GAP))
    return sheet.resize((sheet.width // 2, sheet.height // 2), Image.Resampling.LANCZOS)


def walk(page: Page, sandbox: Sandbox, session: str) -> Iterator[Image.Image]:
    """One task, from its approval to its commit."""
    page.goto(f"{sandbox.url}/sessions/{session}")
    browser.send(page, "Fix the rounding of half cents")
    page.get_by_role("button", name="Allow").wait_for()
    approval = capture(page)
    page.goto(sandbox.url)
    yield capture(page)
    yield approval
    page.go_back()
    page.get_by_role("button", name="Allow").tap()
    page.locator(".notice.quiet").wait_for()
    page.locator(".code span").first.wait_for()
    yield capture(page)
    page.get_by_role("link", name="Changes").tap()
    page.get_by_label("Commit message").fill("Round half cents up")
    page.get_by_label("Commit message").blur()
    yield capture(page)


def main(folder: Path, ils: Path) -> None:
    with Sandbox(ils) as sandbox, sync_playwright() as playwright:
        shop = demo.furnish(sandbox)
        sandbox.start()
        client = sandbox.client()
        session = client.call("POST", "/sessions", {"path": str(shop)})
        client.call("POST", f"/projects/{session['projectId']}/trust")
        page = browser.phone(playwright, browser.launch(playwright))
        page.set_viewport_size({"width": 393, "height": 760})
        browser.pair(page, sandbox)
        side_by_side(list(walk(page, sandbox, session["id"]))).save(folder / "phone.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else RELEASE_BUILD)
