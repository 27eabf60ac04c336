"""A session and the page that shows it."""

import json

from playwright.sync_api import expect

from sandbox import browser

HELLO = "Hello from the mock."


class Talk:
    def __init__(self, page, server, client, folder):
        self.page, self.server, self.client, self.folder = page, server, client, folder
        self.model = server.model
        self.id = client.call("POST", "/sessions", {"path": str(folder), "trust": True})["id"]
        self.box = page.get_by_role("textbox", name="Message", exact=True)

    @property
    def session(self):
        return self.client.call("GET", f"/sessions/{self.id}")

    @property
    def context(self):
        """All that the model was last sent."""
        return json.dumps(self.model.requests[-1]["messages"], ensure_ascii=False)

    def open(self, path=None):
        self.page.goto(self.server.url + (path or f"/sessions/{self.id}"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, prompt, *steps):
        """The model answers with the steps, if any are given."""
        if steps:
            self.model.script[prompt] = list(steps)
        browser.send(self.page, prompt)
        expect(self.box).to_be_empty()

    def expect_end(self, reply):
        expect(self.page.locator("[data-region=timeline] > * > .reply").last).to_contain_text(reply)
        expect(self.button("Stop")).to_be_hidden()

    def choose_from_menu(self, name):
        self.button("Session actions").click()
        self.page.locator(".menu").get_by_text(name).click()

    def copied(self):
        self.page.context.grant_permissions(["clipboard-read"])
        return self.page.evaluate("navigator.clipboard.readText()")

    def accept_next_dialog(self):
        self.page.once("dialog", lambda dialog: dialog.accept())
