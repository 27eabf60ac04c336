"""What a phone and a desktop each need: installing, touch, the keyboards, large text and reduced motion."""

from io import BytesIO
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from sandbox.model import text


def drag_down(page, pixels):
    touch = page.context.new_cdp_session(page)
    for kind, points in ("Start", [200]), ("Move", [200 + pixels / 2]), ("Move", [200 + pixels]), ("End", []):
        where = [{"x": 200, "y": y} for y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": where})


def test_the_manifest_and_its_icon_need_no_token(talk):
    page = talk.page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = page.request.get(found["url"]).json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    icon = page.request.get(urljoin(found["url"], manifest["icons"][0]["src"]))
    assert Image.open(BytesIO(icon.body())).size == (512, 512)


def test_pulling_a_list_down_refreshes_it(talk):
    talk.open("/skills")
    skill = talk.server.make_folder(".claude/skills/pulled") / "SKILL.md"
    skill.write_text("---\ndescription: Came by pulling\n---\nHi")
    with talk.page.expect_navigation():
        drag_down(talk.page, 200)
    expect(talk.page.get_by_text("Came by pulling")).to_be_visible()


def test_the_box_stays_above_a_keyboard_that_covers_the_page(talk):
    page = talk.page
    talk.box.tap()
    height = page.viewport_size["height"] - 340
    page.evaluate(
        """height => {
          Object.defineProperty(visualViewport, "height", { value: height });
          visualViewport.dispatchEvent(new Event("resize"));
        }""",
        height,
    )
    send = talk.button("Send").bounding_box()
    assert send["y"] + send["height"] <= height
    # Below this, an iPhone zooms in on focus.
    expect(talk.box).to_have_css("font-size", "16px")


def test_large_text_fits_and_reduced_motion_stills_the_page(talk):
    page = talk.page
    talk.send("Hold", [text("First half. ", then="Second half.")])
    expect(page.locator(".reply")).to_have_text("First half.")
    assert page.evaluate("document.getAnimations().length") > 0
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("document.getAnimations().length") == 0
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator(".reply")).to_have_css("font-size", "32px")
    for name in "Menu", "Session actions", "Commands", "Stop", "Send":
        expect(talk.button(name)).to_be_in_viewport(ratio=1)
    assert page.locator("#conversation").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_desktop_needs_no_mouse(desk_talk):
    talk, page, keys = desk_talk, desk_talk.page, desk_talk.page.keyboard
    talk.model.script["Hold"] = [[text("First half. ", then="Second half.")]]
    expect(talk.box).to_be_focused()
    keys.type("Hold")
    keys.press("Enter")
    expect(page.locator(".reply")).to_have_text("First half.")
    keys.press("Control+.")
    expect(page.get_by_text("Stopped")).to_be_visible()

    keys.press("Control+k")
    second = page.locator("#suggestions button").nth(1).get_attribute("data-inserts")
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(talk.box).to_have_value(second)
    keys.press("Escape")
    keys.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    keys.press("Escape")
    keys.press("m")
    expect(talk.box).to_be_focused()
    keys.press("Escape")
    for count in (1, 0):
        keys.press("c")
        expect(page.locator("#review-pane .tabs")).to_have_count(count)
    for key, heading in ("i", "Inbox"), ("s", "Sessions"), ("n", "New session"):
        with page.expect_navigation():
            keys.press(key)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
