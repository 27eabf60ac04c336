"""Walks the whole app on a narrow screen, with axe."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import demo
from sandbox import browser
from sandbox.home import ROOT
from sandbox.model import text, think, tool
from sandbox.terminal import terminals_in
from talk import Talk

WIDTH = 320
# These answer with a part of a page or with no HTML, or start a login.
NOT_PAGES = {
    "/assets/:version/:id",
    "/folders",
    "/live",
    "/mcp/login",
    "/schedules/preview",
    "/search/results",
    "/sessions/:id/actions",
    "/sessions/:id/changes/comments",
    "/sessions/:id/changes/diff",
    "/sessions/:id/changes/panel",
    "/sessions/:id/context",
    "/sessions/:id/pull-request",
    "/sessions/:id/rewind",
    "/sessions/:id/subagent/steps",
    "/sessions/:id/suggestions",
    "/worker.js",
}
LONG_WORD = "wide" * 30
AWKWARD_REPLY = f"""| {LONG_WORD} |
|---|
| a |

- [x] a task
  ```sh
  echo {LONG_WORD}
  ```

    {LONG_WORD}

```sh
echo {LONG_WORD}
```
"""
# Only these, since the whole report is slow to pass to Python.
VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
TOO_WIDE = """[...document.querySelectorAll("html, body, main, .scroller, dialog[open]")]
  .filter((frame) => frame.scrollWidth > frame.clientWidth).map((frame) => frame.className || frame.tagName)"""
LARGE_TEXT = f"""() => {{
  document.documentElement.style.fontSize = "150%";
  try {{ return {TOO_WIDE}; }} finally {{ document.documentElement.style.fontSize = ""; }}
}}"""


@pytest.fixture
def sandbox(sandbox):
    with terminals_in(sandbox):
        yield sandbox


def page_routes():
    """From the source, so that a new page cannot be forgotten. Fixed addresses come before patterns."""
    source = "".join(path.read_text() for path in (ROOT / "Sources/ILSWeb").rglob("*.swift"))
    found = set(re.findall(r'router\.(?:page\(\s*|add\(\s*"GET", )"([^"]+)"', source))
    assert found > NOT_PAGES
    return sorted(found - NOT_PAGES, key=lambda route: (":" in route, route))


class Walk:
    def __init__(self, page, url):
        self.page, self.url = page, url
        page.add_init_script(Axe().axe_script)
        self.routes = page_routes()
        self.unseen = set(self.routes)
        self.links, self.findings = [], []

    def route_of(self, address):
        path = urlsplit(address).path
        return next((route for route in self.routes if re.fullmatch(re.sub(r":\w+", "[^/]+", route), path)), None)

    def visit(self, address):
        assert self.page.goto(self.url + address).ok, address
        expect(self.page.locator("form[data-at-once]")).to_have_count(0)
        self.check(address)

    def check(self, name):
        self.unseen.discard(self.route_of(self.page.url))
        self.links += self.page.locator("a[href^='/']").evaluate_all("links => links.map(a => a.pathname + a.search)")
        self.findings += [f"{name}: {frame} scrolls sideways" for frame in self.page.evaluate(TOO_WIDE)]
        if name != "Planted":
            self.findings += [f"{name}: {frame} is too wide for large text" for frame in self.page.evaluate(LARGE_TEXT)]
        self.findings += [
            f"{name}: {violation['id']} at {[node['target'] for node in violation['nodes']]}"
            for violation in self.page.evaluate(VIOLATIONS)
            if violation["impact"] in ("serious", "critical")
        ]

    def check_both_themes(self, name):
        for theme in "dark", "light":
            self.page.emulate_media(color_scheme=theme)
            self.check(f"{name}, {theme}")

    def follow_links(self):
        while self.links:
            if self.route_of(link := self.links.pop(0)) in self.unseen:
                self.visit(link)

    def check_dialog(self, name):
        expect(self.page.get_by_role("dialog", name=name)).to_be_visible()
        self.check(name)


def walk_chat(walk, talk):
    page = talk.page
    talk.open()
    failing = tool("Bash", command=f"ls {LONG_WORD}")
    talk.send(LONG_WORD, [think("A thought.\n\n" * 30), failing], [text(AWKWARD_REPLY)])
    talk.expect_end(LONG_WORD)
    talk.send("Fix the rounding")
    talk.button("Allow").wait_for()
    talk.choose_from_menu("Expand all")
    walk.check_both_themes("An approval")
    talk.button("Allow").tap()
    talk.expect_end("Changes")
    talk.button("Commands").tap()
    page.locator("#suggestions button").first.wait_for()
    walk.check("The palette")
    talk.button("Session actions").tap()
    walk.check("The menu")
    page.keyboard.press("Escape")
    for item, dialog in ("Session info", "Session info"), ("Fork", "Fork this session"):
        talk.choose_from_menu(item)
        walk.check_dialog(dialog)
        page.keyboard.press("Escape")
    page.locator(".prompt").last.get_by_label("Message actions").tap()
    walk.check_dialog("Fix the rounding")
    talk.button("Rewind files…").tap()
    walk.check_dialog("Rewind files")
    page.get_by_role("link", name="Changes").dispatch_event("click")
    page.locator("[data-line]").first.tap()
    walk.check_both_themes("Changes")
    page.keyboard.press("?")
    walk.check_dialog("Keyboard shortcuts")


def walk_inbox(walk, talk):
    for prompt in "Ask me something", "Plan a receipt":
        session = talk.client.call("POST", "/sessions", {"path": str(talk.folder), "trust": True})["id"]
        talk.client.call("POST", f"/sessions/{session}/messages", {"prompt": prompt})
    talk.open("/")
    expect(talk.page.locator(".approval")).to_have_count(2)
    walk.check_both_themes("Home with cards")
    talk.open("/inbox")
    expect(talk.page.locator(".approval")).to_have_count(2)
    walk.check("The inbox")
    talk.button("Menu").tap()
    expect(talk.page.locator("#sidebar")).to_be_in_viewport(ratio=1)
    walk.check("The drawer")


def test_no_page_has_a_serious_finding_or_scrolls_sideways(phone, sandbox):
    shop = demo.furnish(sandbox)
    sandbox.start()
    phone.set_viewport_size({"width": WIDTH, "height": 640})
    # Contrast is judged as it is at that moment, which must not be in the middle of a fade.
    phone.emulate_media(reduced_motion="reduce")
    walk, talk = Walk(phone, sandbox.url), Talk(phone, sandbox, sandbox.client(), shop)
    talk.client.call("POST", f"/projects/{talk.session['projectId']}/trust")
    schedule = {"prompt": LONG_WORD, "path": str(shop), "cron": "0 0 1 1 *"}
    talk.client.call("POST", "/schedules", schedule)
    talk.client.call("POST", "/config/hooks", {"event": "SessionEnd", "type": "command", "action": f": {LONG_WORD}"})
    talk.client.call("POST", "/config/documents", {"name": "critic", "description": LONG_WORD, "content": LONG_WORD})
    walk.visit("/pair")
    browser.pair(phone, sandbox)
    browser.wait_for_worker(phone)
    walk.check("Home")
    walk_chat(walk, talk)
    walk_inbox(walk, talk)
    walk.visit(f"/sessions/{talk.id}?handed=back")
    task = talk.client.call("POST", f"/sessions/{talk.id}/shell", {"command": f"echo {LONG_WORD}"})["id"]
    for address in f"/sessions/{talk.id}/tasks/{task}", f"/preview?port=1&session={talk.id}":
        walk.visit(address)
    in_subagent = next(hit for hit in talk.client.call("GET", "/search?q=fahrenheit")["items"] if "subagent" in hit)
    walk.visit(f"/sessions/{in_subagent['sessionId']}/subagent?name={in_subagent['subagent']}")
    for address in "/search?q=fahrenheit", "/skills/discover?q=demo", "/mcp/registry?q=demo":
        walk.visit(address)
    walk.visit(f"/terminals/{talk.client.call('POST', '/terminals')['id']}")
    talk.client.call("PUT", "/server/remote", {"publicURL": f"https://{LONG_WORD[:60]}.example.com"})
    (shop / f"{LONG_WORD}.md").write_text(AWKWARD_REPLY)
    walk.visit(f"/host/files?path={shop}")
    walk.visit(f"/host/file?path={shop}/{LONG_WORD}.md")
    walk.follow_links()
    phone.goto(f"{sandbox.url}/no-such-page")
    walk.check("Not found")
    assert (walk.findings, walk.unseen) == ([], set())

    phone.locator("main").evaluate("main => main.innerHTML = '<button></button><pre>' + 'wide'.repeat(99)")
    walk.check("Planted")
    assert walk.findings == ["Planted: solo scrolls sideways", "Planted: button-name at [['button']]"]
