"""Chromium, as a phone and as a desktop."""

import shutil

from playwright.sync_api import Browser, Page, Playwright

from sandbox.home import Sandbox

UNWANTED_FEATURES = [
    # Chromium's own interface, which takes nearly half of the time of a short test although nobody sees it.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *("WebUIReloadButton", "SpareRendererForSitePerProcess"),
    # What Playwright turns off, since this list replaces its own.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay"),
    *("HttpsFirstBalancedModeAutoEnable", "MediaRouter", "PaintHolding", "ThirdPartyStoragePartitioning"),
    "AvoidCorsURLLoaderRestartOnRedirect",
]


def launch(playwright: Playwright, *flags: str) -> Browser:
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    arguments = [f"--disable-features={','.join(UNWANTED_FEATURES)}", *flags]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)


def phone(playwright: Playwright, browser: Browser, has_worker: bool = True, scale: int = 3) -> Page:
    device = {**playwright.devices["iPhone 15"], "device_scale_factor": scale}
    return browser.new_context(**device, service_workers="allow" if has_worker else "block").new_page()


def desktop(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 1200, "height": 800}).new_page()


def pair(page: Page, sandbox: Sandbox) -> None:
    page.goto(sandbox.pairing_link())
    page.get_by_role("button", name="Pair").click()
    page.get_by_role("heading", name="Home").wait_for()


def send(page: Page, prompt: str) -> None:
    page.get_by_role("textbox", name="Message").fill(prompt)
    page.get_by_role("button", name="Send", exact=True).click()
