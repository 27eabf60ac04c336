"""Reviewing, undoing and shipping in the browser."""

import base64
import re

from playwright.sync_api import expect

from sandbox import browser
from sandbox.waiting import eventually

CODE = "".join(f"def step_{number}(value):\n    return value + {number}\n\n\n" for number in range(1, 9))
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def start_task(page, main, prompt, script):
    main.expect(prompt, script)
    page.goto(f"{main.sandbox.url}/sessions/new?path={main.folder}")
    page.get_by_label("Work in a git worktree").check()
    tap(page, "Start session")
    browser.send(page, prompt)
    expect(page.locator(".bubble")).to_have_text(prompt)
    return page.url


def commit_and_merge(page, chat):
    page.goto(f"{chat}/changes")
    tap(page, "Suggest")
    expect(page.get_by_label("Commit message")).to_have_value(re.compile("."))
    tap(page, "Commit")
    page.locator(".banner").get_by_role("link", name="Ship").click()
    tap(page, "Merge into main")


def test_three_tasks_go_from_prompt_to_merged_and_cleaned_up_on_a_phone(phone, repository):
    main = repository({"steps.py": CODE, "README": "Old\n", "Makefile": "test:\n\t@! grep -n BUG steps.py\n"})
    browser.sign_in(phone, main.client.token)
    phone.on("dialog", lambda dialog: dialog.accept())
    edit = "sed -i 's/value + 1$/value + BUG/; s/value + 8/value * 8/' steps.py"
    tasks = [("Change the steps", edit), ("Write the readme", "echo New > README"), ("Title it", "echo Title > README")]
    steps, readme, title = [start_task(phone, main, *task) for task in tasks]

    phone.goto(steps)
    tap(phone, "1 file, +2 −2")
    expect(phone.locator(".added .word")).to_have_text(["BUG", "*"])
    expect(phone.locator(".lines .k").first).to_have_text("def")
    tap(phone, "Ship")
    tap(phone, "Use and run “make test”")
    expect(phone.get_by_role("log")).to_contain_text("value + BUG")
    main.expect("check failed", "sed -i s/BUG/10/ steps.py")
    tap(phone, "Send to Claude")
    expect(phone.locator(".run-bar")).to_contain_text("Check stale")
    tap(phone, "Run again")
    expect(phone.locator(".run-bar")).to_contain_text("Check passed")

    tap(phone, "Changes")
    tap(phone, "Session")
    phone.get_by_role("button", name="Undo hunk…").last.click()
    tap(phone, "Undo")
    expect(phone.get_by_role("status").filter(has_text="Put back 1 file")).to_be_visible()
    tap(phone, "Done")
    expect(phone.locator(".added")).to_have_count(1)
    phone.locator("[data-line]").first.click()
    phone.locator(".added").click()
    phone.get_by_label("Comment", exact=True).fill("Add <b>100</b> instead")
    phone.reload()
    tap(phone, "Add comment")
    expect(phone.locator("#comments summary")).to_have_text("1 comment")
    phone.reload()
    expect(phone.locator(".lines .line-comment")).to_contain_text("steps.py:1-2Add <b>100</b> instead")
    main.expect("Add <b>100</b> instead", "sed -i 's/+ 10$/+ 100/' steps.py")
    tap(phone, "Send to Claude")
    expect(phone.locator(".turn-changes")).to_have_count(3)
    phone.goto(f"{steps}/changes?since=seen")
    expect(phone.locator(".removed code")).to_have_text("    return value + 10")

    for chat in (steps, readme):
        commit_and_merge(phone, chat)
        expect(phone.get_by_text("Merged.")).to_be_visible()
        tap(phone, "Remove worktree")
        expect(phone.get_by_text("The worktree is removed.")).to_be_visible()
    commit_and_merge(phone, title)
    main.expect("resolve the conflicts", "git merge -q main || true; echo Both > README; git commit -qam Merge")
    tap(phone, "Ask Claude to resolve it")
    expect(phone.locator(".turn-changes")).to_have_count(2)
    expect(phone.get_by_role("button", name="Stop")).to_be_hidden()
    for name in ("Session actions", "Check and ship", "Merge into main"):
        tap(phone, name)
    expect(phone.get_by_text("Merged.")).to_be_visible()
    for name in ("Chat", "Session actions", "Archive", "Remove worktree"):
        tap(phone, name)
    expect(phone.get_by_text("Removed.")).to_be_visible()

    assert (main.folder / "steps.py").read_text() == CODE.replace("+ 1\n", "+ 100\n")
    assert (main.folder / "README").read_text() == "Both\n"
    assert (
        main.git("branch", "--format=%(refname:short)") == "main"
        and len(main.git("worktree", "list").splitlines()) == 1
    )


def test_on_a_desktop_the_diff_is_beside_the_chat_with_context_pictures_and_marks(chromium, repository):
    work = repository({"steps.py": CODE})
    (work.folder / "logo.png").write_bytes(PIXEL)
    work.turn("sed -i 's/+ 4/- 4/' steps.py; echo >> logo.png")
    page = browser.desktop(chromium)
    browser.sign_in(page, work.client.token)
    page.goto(f"{work.sandbox.url}/sessions/{work.id}")
    tap(page, "2 files, +1 −1")
    pane = page.get_by_role("complementary", name="Changes")
    expect(pane.locator("[data-line]")).to_have_count(8)
    tap(page, "Show more lines")
    expect(pane.locator("[data-line]")).to_have_count(33)
    eventually(lambda: pane.locator("img").evaluate_all("all => all.map(each => each.naturalWidth)") == [1, 1])
    pane.get_by_label("Viewed").last.check()
    eventually(lambda: work.call("GET", "/changes")["files"][1].get("isViewed"))

    (work.folder / "steps.py").write_text("mine\n")
    tap(page, "Undo this turn…")
    mine = page.get_by_role("checkbox", name="steps.py Changed since")
    expect(mine).not_to_be_checked()
    mine.check()
    tap(page, "Undo")
    expect(page.get_by_text("Put back 2 files.")).to_be_visible()
    assert (work.folder / "steps.py").read_text() == CODE
    page.locator("#sheet").get_by_role("button", name="Take back…").click()
    tap(page, "Take back")
    eventually(lambda: (work.folder / "steps.py").read_text() == "mine\n")
    tap(page, "Done")
    expect(page.get_by_role("textbox", name="Message", exact=True)).to_be_visible()
    page.context.close()
