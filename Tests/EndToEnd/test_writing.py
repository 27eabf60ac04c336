"""The composer: its queue, drafts, attachments, completion and palette."""

import json
import random
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from sandbox.git import git, make_repository
from sandbox.model import TITLE, text
from talk import HELLO


def photo(width, height):
    """Noise, so that it is as heavy as a real one."""
    file = BytesIO()
    Image.frombytes("L", (width, height), random.Random(1).randbytes(width * height)).save(file, "PNG")
    return {"name": "photo.png", "mimeType": "image/png", "buffer": file.getvalue()}


def suggestion(page, name):
    return page.get_by_role("group", name="Suggestions").get_by_role("button", name=name).first


def test_a_message_in_mid_turn_is_queued_and_then_taken(talk):
    page = talk.page
    talk.send("Hold", [text("First half. ", then="Second half.")])
    expect(page.locator(".reply")).to_have_text("First half.")
    talk.send("And then")
    expect(page.locator(".prompt").last).to_contain_text("Queued")
    talk.model.released.set()
    talk.expect_end(HELLO)
    expect(page.locator(".prompt, .reply")).to_have_text(["Hold", "First half. Second half.", "And then", HELLO])


@pytest.mark.intercepts
def test_a_message_whose_receipt_was_lost_runs_once_when_the_outbox_sends_it_again(talk):
    page = talk.page
    expect(page.locator("#connection")).to_have_attribute("data-state", "connected")
    page.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    talk.send("Only once")
    talk.expect_end(HELLO)
    talk.send("Next", [text("The end.")])
    talk.expect_end("The end.")
    expect(page.locator(".bubble")).to_have_text(["Only once", "Next"])


def test_a_photo_and_a_file_outlast_a_reload_and_reach_claude(talk):
    page = talk.page
    notes, spare = ({"name": name, "mimeType": "text/plain", "buffer": b"WALRUS"} for name in ("<b>.txt", "spare.txt"))
    page.get_by_label("Attach photos or files").set_input_files([photo(2400, 600), notes, spare])
    talk.button("Remove spare.txt").tap()
    talk.box.fill("See these")
    page.reload()
    expect(page.locator("#attached .title")).to_have_text(["photo.png", "<b>.txt"])
    talk.button("Send").tap()
    talk.expect_end(HELLO)
    expect(page.locator(".bubble")).to_have_text("See these")
    expect(page.locator("#conversation .chip")).to_have_text(re.compile(r"b.\.txt"))
    expect(page.locator(".picture img")).to_have_js_property("naturalWidth", 2000)
    expect(page.locator("#attached .chip")).to_have_count(0)
    assert "image/jpeg" in talk.context and talk.context.count("WALRUS") == 1

    page.get_by_label("Attach photos or files").set_input_files([spare] * 11)
    expect(page.get_by_role("alert")).to_contain_text("up to 10 attachments")


def test_an_at_sign_completes_a_file_whose_text_reaches_claude(talk):
    (talk.folder / "user store.py").write_text("WALRUS")
    talk.box.fill("Explain @usto")
    suggestion(talk.page, "user store.py").tap()
    expect(talk.box).to_have_value('Explain @"user store.py" ')
    talk.button("Send").tap()
    talk.expect_end(HELLO)
    assert "WALRUS" in talk.context


def test_the_palette_has_skills_and_a_model_that_sticks(talk):
    page = talk.page
    skill = talk.server.make_folder(".claude/skills/greet") / "SKILL.md"
    skill.write_text("---\ndescription: Says hi\n---\nGreet the WALRUS")
    talk.id = talk.client.call("POST", "/sessions", {"path": str(talk.folder), "trust": True})["id"]
    talk.open()
    talk.box.fill("warmly")
    talk.button("Commands").tap()
    suggestion(page, "/greet Says hi").tap()
    expect(talk.box).to_have_value("/greet warmly")
    talk.button("Send").tap()
    talk.expect_end(HELLO)
    assert "Greet the WALRUS" in talk.context and "haiku" not in talk.model.requests[-1]["model"]

    talk.box.fill("/haik")
    suggestion(page, "Haiku").tap()
    expect(talk.box).to_be_empty()
    expect(page.get_by_role("button", name="Models: haiku")).to_be_visible()
    page.reload()
    talk.send("Again", [text("The end.")])
    talk.expect_end("The end.")
    assert "haiku" in talk.model.requests[-1]["model"]


def test_compact_leaves_a_summary_and_clear_leaves_nothing(talk):
    page = talk.page
    talk.send("Remember the WALRUS")
    talk.expect_end(HELLO)
    talk.box.fill("/comp")
    suggestion(page, "/compact").tap()
    talk.button("Send").tap()
    expect(page.locator(".notice", has_text="compacted")).to_be_visible()
    talk.send("After compacting", [text("One.")])
    talk.expect_end("One.")
    assert "A summary from the mock." in talk.context
    talk.send("/clear")
    talk.send("After clearing", [text("Two.")])
    talk.expect_end("Two.")
    assert not re.search("WALRUS|A summary|After compacting", talk.context)


def test_a_new_session_in_a_worktree_gets_a_title(talk):
    page = talk.page
    make_repository(talk.server, talk.folder, {"a.txt": "a\n"})
    talk.client.call("POST", f"/projects/{talk.session['projectId']}/trust")
    talk.model.script[TITLE] = [[text(json.dumps({"title": "A made title"}))]]
    talk.open(f"/sessions/new?path={talk.folder}")
    page.get_by_label("Work in a git worktree").check()
    talk.button("Start session").tap()
    talk.send("Please look into the failing build")
    expect(page.get_by_role("heading", name="A made title")).to_be_visible()
    talk.choose_from_menu("Session info")
    checkout = Path(page.get_by_role("dialog").get_by_role("definition").first.inner_text())
    assert checkout != talk.folder and str(checkout) in git(talk.server, talk.folder, "worktree", "list")
    assert (checkout / "a.txt").exists()
