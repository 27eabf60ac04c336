"""What a reply looks like, while it streams and afterwards."""

import re

from playwright.sync_api import expect

from sandbox.model import text, think, tool

MARKDOWN = """## Findings

| Name | Count |
|---|--:|
| ~~old~~ | 3 |

- [x] checked
- see https://example.com/page

> The **marked** words """

STEPS = """1. Install:
   ```python
   import os
   os.sync()
   ```
   Then wait.
2. Build it

> ```
> {"port": 80}
> ```

- [ ] task
  - nested

שלום

- אחד

| N | Why | How |
|---|---|---|
| 1 | A sentence of several words that wraps | Another sentence that would be squeezed into a narrow column |"""

SHRINK_THEN_GROW = """async scroller => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const filler = scroller.firstElementChild.appendChild(document.createElement("div"));
    for (const height of [900, 900, 0, 1200, 1200]) {
        filler.style.height = `${height}px`;
        await frame();
    }
    const distance = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    filler.remove();
    return distance;
}"""

HOSTILE = """<script>window.hit = 1</script>

<img src=x onerror="window.hit=1"> <iframe src="/health"></iframe> <button data-decision="allow">Tap</button>

[a](javascript:window.hit=1) [b](JaVaScRiPt&#58;window.hit=1) [c](data:text/html,x) <vbscript:x> ![d](/health)

[e](https://example.com "\\" onmouseover=\\"window.hit=1")

```"><img/src=x/onerror=window.hit=1>
</code></pre><img src=x>
```

```html
<img src=x onerror="window.hit=1">
```

"""


def select(locator):
    locator.evaluate("element => getSelection().selectAllChildren(element)")


def selection(page):
    return page.evaluate("getSelection().toString()")


def test_markdown_is_drawn_while_it_streams_and_a_selection_outlasts_the_reply(talk):
    page = talk.page
    talk.send("Report", [text(MARKDOWN, 0.002, then="go on.\n\n" + "More *words*. " * 300 + "\n\nThe end.")])
    expect(page.locator(".reply blockquote")).to_have_text("The marked words")
    expect(page.get_by_role("heading", name="Findings")).to_be_visible()
    expect(page.locator(".reply td del")).to_have_text("old")
    expect(page.locator(".reply").get_by_role("checkbox")).to_be_checked()
    expect(page.locator(".reply a")).to_have_attribute("href", "https://example.com/page")
    select(page.locator(".reply blockquote p"))
    talk.model.released.set()
    talk.expect_end("The end.")
    assert selection(page).startswith("The marked words")
    for _ in "streamed", "loaded":
        expect(page.locator(".notice").last).to_have_text(re.compile(r"s · .* in, 50 out · .*\$.* of context"))
        page.reload()


def test_code_in_lists_and_quotes_is_like_any_other_and_each_block_has_its_own_layout(talk):
    page = talk.page
    talk.send("Steps", [text(STEPS, then="\n\nThe end.")])
    for _ in "streamed", "loaded":
        expect(page.locator(".activity .tokens")).to_have_text("~60 tokens")
        page.reload()
    talk.model.released.set()
    talk.expect_end("The end.")
    expect(page.locator(".reply ol > li")).to_have_count(2)
    expect(page.locator(".code-head small")).to_have_text(["python", "text"])
    for place, coloured in ("li", ".k"), ("blockquote", ".n"):
        page.locator(f"{place} .code").scroll_into_view_if_needed()
        expect(page.locator(f"{place} .code {coloured}").first).to_be_visible()
    copy = page.locator("li .code-head button")
    copy.tap()
    assert talk.copied() == "import os\nos.sync()"
    assert copy.bounding_box()["height"] >= 44 and page.locator(".more").last.bounding_box()["height"] >= 44

    directions = page.locator(".reply > :is(ol, ul)").evaluate_all("all => all.map(e => getComputedStyle(e).direction)")
    assert directions == ["ltr", "ltr", "rtl"]
    task, nested = (item.bounding_box()["x"] for item in page.locator("ul:has(input) li").all())
    assert nested >= task + 20
    number, prose = (cell.bounding_box()["width"] for cell in page.locator("td").all()[:2])
    assert number < 60 and prose >= 190

    talk.choose_from_menu("Hide line numbers")
    page.reload()
    expect(page.locator(".numbers").first).to_be_hidden()
    talk.choose_from_menu("Show line numbers")
    expect(page.locator(".numbers").first).to_have_text("1\n2", use_inner_text=True)


def test_hostile_markdown_stays_text_and_on_the_screen(talk):
    page = talk.page
    talk.send("Attack", [text(HOSTILE + "> " * 200 + "deep\n\n" + "W" * 500 + "\n\nThe end.")])
    for _ in "streamed", "loaded":
        talk.expect_end("The end.")
        page.locator("code.language-html").scroll_into_view_if_needed()
        expect(page.locator("code.language-html span").first).to_be_attached()
        expect(page.locator(".reply").first).to_contain_text("<script>window.hit = 1</script>")
        expect(page.locator(".reply :is(script, img, iframe, [data-decision], [onmouseover])")).to_have_count(0)
        assert page.locator(".reply a").evaluate_all("links => links.map(a => a.href)") == ["https://example.com/"]
        assert page.evaluate("window.hit") is None
        assert page.locator("#conversation").evaluate("e => e.scrollWidth <= e.clientWidth")
        page.reload()


def test_a_long_code_block_has_a_label_numbers_and_colours_and_is_copied_whole(talk):
    page = talk.page
    lines = [f"def f{number}(): return {number}" for number in range(1, 451)]
    lines[198:202] = ['"""', "a string", "def over(): the seam", '"""']
    code = "\n".join(lines)
    talk.send("Code", [text(f"```python\n{code}\n```\nThe end.")])
    talk.expect_end("The end.")
    expect(page.locator(".code-head small")).to_have_text(["python"])
    assert "\n".join(page.locator(".numbers").all_text_contents()).split() == [str(n) for n in range(1, 451)]
    expect(page.locator(".code.last .k").first).to_have_text("def")
    middle = page.locator(".code").nth(1)
    middle.scroll_into_view_if_needed()
    expect(middle.locator("code > :first-child.s")).to_contain_text("def over(): the seam")
    talk.button("Copy").tap()
    assert talk.copied() == code


def test_code_gets_no_colours_while_the_next_piece_of_its_block_grows(talk):
    page = talk.page
    page.clock.install()
    page.reload()
    # A piece has 200 lines, so the end of the first is in view above the second.
    talk.send("Code", [text("```python\n" + "pass\n" * 203, then="```\nThe end.")])
    expect(page.locator(".code.full")).to_be_in_viewport()
    # Time for several of the script's looks.
    page.clock.run_for(5000)
    assert page.locator(".code .k").count() == 0
    talk.model.released.set()
    expect(page.locator(".code.full .k")).to_have_count(200)


def test_tool_cards_say_what_happened_and_open_to_show_it(talk):
    page, notes = talk.page, talk.folder / "notes.txt"
    notes.write_text("".join(f"line {number}\n" for number in range(1, 13)))
    edit = tool("Edit", file_path=str(notes), old_string="line 2\nline 3", new_string="line 2\nthird\nfourth")
    talk.send(
        "Work",
        [think("Read it first."), tool("Read", file_path=str(notes))],
        [tool("Bash", command="ls missing", description="Look for it")],
        [edit],
    )
    expect(page.locator(".approval .removed code")).to_have_text(["line 3"])
    expect(page.locator(".approval .added code")).to_have_text(["third", "fourth"])
    expect(page.locator(".approval .always")).to_contain_text("Also allows")
    talk.button("Allow").tap()
    talk.expect_end("Done.")
    expect(page.locator(".tool-progress")).to_have_text(["12 lines", re.compile(r"Exit \d"), "+2 −1"])
    expect(page.locator(".tool.failed > summary code")).to_have_text("ls missing")
    expect(page.locator(".thinking summary")).to_have_text("Thinking · 14 characters")
    expect(page.get_by_text("Read it first.")).to_be_hidden()

    talk.choose_from_menu("Expand all")
    read, failed, edited = page.locator(".tool").all()
    expect(page.get_by_text("Read it first.")).to_be_visible()
    expect(failed.get_by_role("definition")).to_have_text(["ls missing", "Look for it"])
    expect(edited.locator(".added").first).to_be_visible()
    assert re.findall(r"line (\d+)", read.inner_text()) == ["1", "2", "3", "4", "5"]
    read.get_by_text("more lines").tap()
    assert len(re.findall(r"line (\d+)", read.inner_text())) == 12
    read.get_by_text("Show less").tap()
    assert len(re.findall(r"line (\d+)", read.inner_text())) == 5
    talk.send("Later", [think("A later thought."), text("Thought.")])
    expect(page.get_by_text("A later thought.", exact=True)).to_be_visible()
    talk.choose_from_menu("Collapse all")
    expect(edited.locator(".added").first).to_be_hidden()


def test_tasks_are_a_checklist_and_a_subagents_steps_are_in_its_card(talk):
    page = talk.page
    talk.model.script["Errand"] = [[tool("Bash", command="ls")], [text("The folder is empty.")]]
    talk.send(
        "Plan it",
        *([tool("TaskCreate", subject=subject, description="A step")] for subject in ("Look", "Fix", "Test")),
        [tool("TaskUpdate", taskId="1", status="completed")],
        [tool("TaskUpdate", taskId="2", status="in_progress")],
        [tool("Agent", description="Look around", prompt="Errand", run_in_background=False)],
    )
    talk.expect_end("Done.")
    expect(page.locator(".checklist li")).to_have_text(["Look", "Fix", "Test"])
    states = page.locator(".checklist").get_by_role("img").evaluate_all("boxes => boxes.map(box => box.ariaLabel)")
    assert states == ["Done", "In progress", "To do"]
    page.locator(".tool > summary").tap()
    expect(page.locator(".tool .steps .tool > summary code")).to_have_text("ls")
    expect(page.locator(".tool .steps .reply")).to_have_text("The folder is empty.")


def test_the_page_follows_a_reply_only_while_the_reader_is_at_its_end(talk):
    page = talk.page
    first, second = ("".join(f"{part} {number}.\n\n" for number in range(40)) for part in ("Early", "Late"))
    talk.send("Long", [text(first, then=second), tool("Bash", command="ls", description="Tall\n" * 30)])
    expect(page.get_by_text("Early 39.")).to_be_in_viewport()
    page.get_by_text("Early 3.").scroll_into_view_if_needed()
    expect(talk.button("Jump to the end")).to_be_visible()
    talk.model.released.set()
    talk.expect_end("Done.")
    expect(page.get_by_text("Early 3.")).to_be_in_viewport()
    talk.button("Jump to the end").tap()
    expect(page.get_by_text("Done.")).to_be_in_viewport()
    assert page.locator("#conversation").evaluate(SHRINK_THEN_GROW) < 2
    page.locator(".tool > summary").tap()
    expect(talk.button("Jump to the end")).to_be_visible()
    expect(page.locator(".tool > summary")).to_be_in_viewport()
