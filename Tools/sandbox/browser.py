"""Chromium, as a phone and as a desktop."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright

from sandbox.home import Sandbox
from sandbox.waiting import eventually

UNWANTED_FEATURES = [
    # Chromium's own interface, which takes nearly half of the time of a short test although nobody sees it.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *("WebUIReloadButton", "SpareRendererForSitePerProcess"),
    # What Playwright turns off, since this list replaces its own.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay"),
    *("HttpsFirstBalancedModeAutoEnable", "MediaRouter", "PaintHolding", "ThirdPartyStoragePartitioning"),
    "AvoidCorsURLLoaderRestartOnRedirect",
]


def launch(playwright: Playwright, *flags: str, program: str = "chromium", home: Path | None = None) -> Browser:
    """The system's Chromium if there is one, and otherwise Playwright's own. It trusts the roots in `home`."""
    arguments = [f"--disable-features={','.join(UNWANTED_FEATURES)}", *flags]
    environment: dict[str, str | float | bool] | None = {"PATH": "/usr/bin:/bin", "HOME": str(home)} if home else None
    return playwright.chromium.launch(executable_path=shutil.which(program), args=arguments, env=environment)


def phone(playwright: Playwright, browser: Browser, has_worker: bool = True, scale: int = 3) -> Page:
    device = {**playwright.devices["iPhone 15"], "device_scale_factor": scale}
    return browser.new_context(
        **device, color_scheme="dark", service_workers="allow" if has_worker else "block"
    ).new_page()


def desktop(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 1200, "height": 800}, color_scheme="dark").new_page()


def pair(page: Page, sandbox: Sandbox) -> None:
    page.goto(sandbox.pairing_link())
    page.get_by_role("button", name="Pair").click()
    page.get_by_role("heading", name="Home").wait_for()


def sign_in(page: Page, token: str) -> None:
    """Gives the browser a token as pairing would, which spares loading two pages."""
    page.context.add_init_script(f"if (location.protocol == 'http:') localStorage.token ??= {json.dumps(token)}")


def wait_for_worker(page: Page) -> None:
    """From then on the browser sends its token with each navigation, so that a page comes with its own status."""
    is_set = (
        "async () => (await (await navigator.serviceWorker.ready).navigationPreload.getState()).headerValue != 'true'"
    )
    eventually(lambda: page.evaluate(is_set))


def send(page: Page, prompt: str) -> None:
    page.get_by_role("textbox", name="Message").fill(prompt)
    page.get_by_role("button", name="Send", exact=True).click()
