"""What can be done with a message, and with the changes that a session made."""

from playwright.sync_api import expect

from sandbox.git import git, make_repository
from sandbox.model import text, tool
from talk import HELLO


def act_on(talk, prompt, action):
    talk.page.locator(".prompt", has_text=prompt).get_by_label("Message actions").tap()
    talk.button(action).tap()


def test_copy_retry_remove_and_fork(talk):
    page, bubbles = talk.page, talk.page.locator(".bubble")
    for prompt in "One", "Regret", "Three":
        talk.send(prompt, [text(f"**{prompt}** it is.")])
        talk.expect_end(f"{prompt} it is.")
    talk.button("Message actions").last.tap()
    talk.button("Copy as Markdown").tap()
    assert talk.copied() == "**Three** it is."

    talk.model.script["Three"] = [[text("A second try.")]]
    talk.button("Retry").tap()
    talk.expect_end("A second try.")
    expect(page.locator(".reply")).to_have_text(["One it is.", "Regret it is.", "A second try."])

    talk.accept_next_dialog()
    act_on(talk, "Regret", "Remove from here on")
    expect(bubbles).to_have_text(["One"])
    expect(talk.box).to_have_value("Regret")
    talk.send("Instead")
    talk.expect_end(HELLO)
    assert "One" in talk.context and "Regret" not in talk.context

    talk.button("Message actions").nth(1).tap()
    talk.button("Fork from here").tap()
    expect(page.get_by_role("heading", name="One (fork)")).to_be_visible()
    expect(page.locator(".bubble, .reply")).to_have_text(["One", "One it is."])


def test_files_are_rewound_after_a_preview(talk):
    page, note = talk.page, talk.folder / "note.txt"
    talk.send("Write", [tool("Write", file_path=str(note), content="a\nb\n")])
    talk.button("Allow").tap()
    talk.expect_end("Done.")
    act_on(talk, "Write", "Rewind files…")
    expect(page.get_by_role("dialog")).to_contain_text("1 file will change")
    expect(page.get_by_role("dialog")).to_contain_text("note.txt")
    assert note.exists()
    talk.button("Rewind").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Put back 1 file.")
    assert not note.exists()


def test_a_change_is_read_and_committed(talk):
    page, folder = talk.page, talk.folder
    make_repository(talk.server, folder, {"a.py": "one\ntwo\n"})
    (folder / "a.py").write_text("one\n<b>three</b>\n")
    (folder / "scratch.txt").write_text("Not yet\n")
    page.get_by_role("link", name="Changes").tap()
    expect(page.get_by_text("2 changed files on main")).to_be_visible()
    expect(page.locator(".removed code")).to_have_text(["two"])
    expect(page.locator(".added code").first).to_have_text("<b>three</b>")

    page.get_by_label("Commit message").fill("Count to three")
    (folder / "a.py").write_text("one\nNot reviewed\n")
    talk.button("Commit").tap()
    expect(page.locator("#commit-failure")).to_contain_text("changed")
    page.reload()
    page.get_by_label("Include scratch.txt").uncheck()
    talk.button("Commit").tap()
    expect(page.get_by_text("1 changed file on main")).to_be_visible()
    commit, subject, *files = git(talk.server, folder, "show", "--name-only", "--format=%h%n%s").split("\n")
    assert (subject, [name for name in files if name]) == ("Count to three", ["a.py"])
    expect(page.get_by_text(f"Committed as {commit}")).to_be_visible()
