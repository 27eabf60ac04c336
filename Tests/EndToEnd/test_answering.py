"""Questions, plans and the inbox."""

from playwright.sync_api import expect

from sandbox.model import propose, text, tool


def question(words, *labels, allows_several=False):
    options = [{"label": label, "description": "A choice"} for label in labels]
    return {"question": words, "header": "Choice", "multiSelect": allows_several, "options": options}


def test_single_multiple_and_typed_answers_reach_claude(talk):
    page = talk.page
    questions = [
        question("Size?", "Small", "Large"),
        question("Colours?", "Red", "Green", "Blue", allows_several=True),
        question("Name?", "Ada", "Bob"),
    ]
    talk.send("Ask", [tool("AskUserQuestion", questions=questions)])
    for label in "Small", "Large", "Red", "Blue", "Ada":
        page.get_by_label(label).check()
    page.get_by_role("group", name="Name?").get_by_role("textbox").fill("Cleo")
    talk.button("Answer").tap()
    talk.expect_end("Done.")
    for asked, answer in ("Size?", "Large"), ("Colours?", "Red, Blue"), ("Name?", "Cleo"):
        assert rf"\"{asked}\"=\"{answer}\"" in talk.context


def test_a_plan_is_sent_back_and_then_approved_with_a_mode_in_the_same_session(talk):
    page, note = talk.page, talk.folder / "note.txt"
    talk.button("Permissions: Ask before changes").tap()
    talk.button("Plan first").tap()
    expect(talk.button("Permissions: Plan first")).to_be_visible()
    talk.send(
        "Make a plan",
        *propose("## First plan\n\n1. Guess"),
        *propose("## Second plan\n\n1. Write a note"),
        [tool("Write", file_path=str(note), content="As planned")],
    )
    expect(page.get_by_role("heading", name="First plan")).to_be_visible()
    claude_id = talk.session["claudeSessionId"]
    page.locator(".approval").get_by_role("textbox").fill("No guessing")
    talk.button("Send back").tap()
    expect(page.get_by_role("heading", name="Second plan")).to_be_visible()
    page.get_by_label("After approval").select_option(label="Accept file edits")
    talk.button("Approve").tap()
    talk.expect_end("Done.")
    assert note.read_text() == "As planned"
    assert "Make a plan" in talk.context and "No guessing" in talk.context
    assert talk.session["claudeSessionId"] == claude_id
    expect(talk.button("Permissions: Accept file edits")).to_be_visible()


def test_the_inbox_has_what_waits_in_every_session(talk):
    page = talk.page
    talk.model.script["Elsewhere"] = [[tool("Bash", command="touch made")], [text("Made it.")]]
    other = talk.client.call("POST", "/sessions", {"path": str(talk.folder), "trust": True})["id"]
    talk.client.call("POST", f"/sessions/{other}/messages", {"prompt": "Elsewhere"})
    talk.send("Here", [tool("AskUserQuestion", questions=[question("Size?", "Small", "Large")])])
    with page.expect_navigation():
        page.get_by_role("link", name="Inbox, 1 waiting").tap()
    expect(page.get_by_role("link", name="Inbox, 2 waiting")).to_be_visible()
    expect(page.locator(".inbox-entry", has_text="Elsewhere")).to_contain_text("touch made")
    page.get_by_label("Large").check()
    talk.button("Allow").tap()
    expect(page.get_by_role("link", name="Inbox, 1 waiting")).to_be_visible()
    talk.button("Answer").tap()
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    talk.open(f"/sessions/{other}")
    talk.expect_end("Made it.")
    assert (talk.folder / "made").exists()


def test_a_withdrawn_approval_leaves_the_page(talk):
    talk.send("Touch", [tool("Bash", command="touch made")])
    expect(talk.button("Allow")).to_be_visible()
    talk.client.call("POST", f"/chat/cancel/{talk.id}", {})
    expect(talk.page.locator(".approval")).to_have_count(0)
    assert not (talk.folder / "made").exists()
