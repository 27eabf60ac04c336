"""The host monitor and the file browser."""

import json
import os
import shutil
import subprocess
import sys
import threading
from itertools import islice, product
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from outcomes import refusal
from sandbox import browser
from sandbox.client import events
from sandbox.home import ROOT, TESTED_BUILD, Sandbox
from sandbox.model import text
from sandbox.waiting import eventually

SECRET = "sk-ant-" + "s3cret" * 5
PICTURE = (ROOT / "Web/icon.png").read_bytes()


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A server with moved folders for its data and Claude Code's, and a folder outside its home."""
    with Sandbox(TESTED_BUILD, {"Hold": [[text("First half. ", then="Second half.")]]}) as server:
        server.environment["ILS_HOME"] = str(server.home / "data")
        server.environment["CLAUDE_CONFIG_DIR"] = str(server.make_folder("config"))
        server.start()
        yield server, server.client(), tmp_path_factory.mktemp("outside").resolve()


@pytest.fixture
def phone(phone, host):
    browser.sign_in(phone, host[0].client("Phone").token)
    return phone


def at(route, path):
    return f"/system/files{route}?path={quote(str(path))}"


def download(client, path):
    with client.request("GET", at("/content", path)) as response:
        return response.headers, response.read()


def assert_closed(client, *paths):
    for path in paths:
        for route in "", "/preview", "/content":
            assert refusal(client, "GET", at(route, path)).startswith("403"), (route, path)


def test_metrics_are_the_machines_own_and_shared_between_watchers(host):
    server, client, _ = host
    headers = {"Authorization": f"Bearer {client.token}"}
    with (
        client.request("POST", "/system/metrics/live") as stream,
        connect(f"ws://127.0.0.1:{server.port}/api/v1/system/metrics/live", additional_headers=headers) as socket,
    ):
        first, second = islice(events(stream), 2)
        assert [json.loads(socket.recv(20)) for _ in range(2)] == [first, second]
    assert first["sampledAt"] < second["sampledAt"]
    assert second["memory"]["total"] == pytest.approx(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"), 0.01)
    assert 0 < second["memory"]["used"] < second["memory"]["total"]
    disk = shutil.disk_usage(server.home)
    assert second["disk"]["total"] == pytest.approx(disk.used + disk.free, 0.02)
    assert second["loadAverage"][2] == pytest.approx(os.getloadavg()[2], abs=1)
    assert 0 <= client.call("GET", "/system/metrics")["cpu"] <= 100


def test_processes_are_measured_and_sorted_without_their_arguments(host):
    _, client, _ = host
    program = "held = b'x' * 80_000_000\nwhile True: pass"
    with subprocess.Popen([sys.executable, "-c", program, f"--token={SECRET}"]) as busy:
        try:

            def busy_and_large():
                listed = client.call("GET", "/system/processes?sort=memory&limit=500")["items"]
                return any(p["pid"] == busy.pid and p["cpu"] > 1 and p["memory"] > 80e6 for p in listed) and listed

            listed = eventually(busy_and_large)
        finally:
            busy.kill()
    assert SECRET not in json.dumps(listed)
    assert [p["memory"] for p in listed] == sorted((p["memory"] for p in listed), reverse=True)
    assert refusal(client, "GET", "/system/processes?sort=size").startswith("422")


def test_the_monitor_page_draws_new_samples_and_leads_to_a_session(host, phone):
    server, client, _ = host
    session = client.call("POST", "/sessions", {"path": str(server.project), "trust": True, "name": "Watched"})["id"]
    client.call("POST", f"/sessions/{session}/messages", {"prompt": "Hold on"})
    phone.goto(f"{server.url}/host")
    phone.get_by_role("link", name="Claude’s").tap()
    columns = phone.get_by_role("group", name="CPU").locator("rect")
    columns.first.wait_for()
    columns.nth(columns.count()).wait_for()
    phone.locator("a.process", has_text="Watched").get_by_text("Claude", exact=True).tap()
    expect(phone).to_have_url(f"{server.url}/sessions/{session}")
    server.model.released.set()
    client.call("DELETE", f"/sessions/{session}")


def test_nothing_leads_out_of_the_home_and_project_folders(host):
    server, client, outside = host
    (outside / "project").mkdir()
    (outside / "project-2").mkdir()
    (outside / "private.txt").write_text(SECRET)
    (outside / "project/readme.txt").write_text("Inside.")
    (server.home / "door").symlink_to(outside)
    (server.home / "window").symlink_to(outside / "private.txt")
    for folder in "/", outside / "project", *(["/proc/self"] if sys.platform == "linux" else []):
        client.call("POST", "/sessions", {"path": str(folder), "trust": True})

    assert download(client, outside / "project/readme.txt")[1] == b"Inside."
    assert "parent" not in client.call("GET", at("", outside / "project"))
    assert_closed(client, "/", "/etc/passwd", "~/..", f"/proc/{server.server.pid}/environ", "/dev/zero", "~/window")
    assert_closed(client, "~/door/private.txt", outside / "project/../private.txt", outside / "project-2")
    assert_closed(client, outside / "missing", "~/door/missing")
    window = next(item for item in client.call("GET", "/system/files")["items"] if item["name"] == "window")
    assert "outside" in window["refusal"] and "size" not in window
    assert refusal(client, "GET", at("/preview", "~/missing")).startswith("404")
    for path in "relative", "/a\0b":
        assert refusal(client, "GET", at("/preview", path)).startswith("422")


def test_a_folder_that_is_swapped_for_a_link_gives_nothing_away(host):
    server, client, outside = host
    folder, parked, link = server.make_folder("swapped"), server.home / "parked", server.home / "link"
    (folder / "note").write_text("Harmless.")
    (outside / "note").write_text(SECRET)
    link.symlink_to(outside)
    done, seen = threading.Event(), set()

    def swap():
        while not done.is_set():
            for source, target in (folder, parked), (link, folder), (folder, link), (parked, folder):
                source.rename(target)

    swapper = threading.Thread(target=swap)
    swapper.start()
    try:
        for _ in range(200):
            try:
                seen.add(client.call("GET", at("/preview", folder / "note"))["text"])
            except RuntimeError as error:
                seen.add(str(error).partition(": ")[2][:3])
    finally:
        done.set()
        swapper.join()
    assert {"403"} <= seen <= {"Harmless.", "403", "404"}


def test_credentials_are_not_served_under_any_name(host):
    server, client, _ = host
    home = server.home
    secrets = [".claude.json", ".claude/.credentials.json", ".claude.json.backup", "config/backups/copy", ".aws/config"]
    secrets += ["config/file-history/copy@v1", "#.claude.json#"]
    for name in [*secrets, "dotfiles/login", "config/ide/1.lock", "Other/.CLAUDE.JSON"]:
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("{}")
    (home / "config/.credentials.json").symlink_to(home / "dotfiles/login")
    (home / "soft").symlink_to(home / ".claude.json")
    (home / "state").symlink_to(home / "data")
    (home / "hard").hardlink_to(home / "dotfiles/login")
    (home / "hard.db").hardlink_to(home / "data/state.db")
    os.mkfifo(home / "pipe")
    others = ["dotfiles/login", "config/ide/1.lock", "Other/.CLAUDE.JSON", "soft", "hard", "hard.db", "pipe"]
    assert_closed(client, *(home / name for name in [*secrets, *others, "data", "state/state.db", "data/missing"]))

    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / "deploy"], check=True)
    (home / "exported.pem").write_text("Bag Attributes\r\n    localKeyID: 01\r\n" + (home / "deploy").read_text())
    for route, name in product(["/preview", "/content"], ["~/deploy", "~/exported.pem"]):
        assert refusal(client, "GET", at(route, name)).startswith("403"), (route, name)
    assert client.call("GET", at("/preview", "~/deploy.pub"))["text"].startswith("ssh-ed25519")


def test_settings_are_shown_without_their_secrets(host):
    server, client, _ = host
    server.make_folder("kept/.claude")
    names = ["kept/.claude/settings.local.json", "kept/.mcp.json", "config/settings.json.bak", "kept/linked.json"]
    names.append(".claude-work/settings.json")
    server.make_folder(".claude-work")
    client.call("POST", "/sessions", {"path": str(server.home / "kept")})
    for name in names:
        (server.home / name).write_text(json.dumps({"model": "opus", "env": {"SOME_API_KEY": SECRET}}))
    (server.home / "config/settings.json").symlink_to(server.home / "kept/linked.json")
    (server.home / "kept/.mcp.json").rename(server.home / "servers")
    (server.home / "kept/.mcp.json").symlink_to(server.home / "servers")
    for name in [*names, "servers"]:
        preview = client.call("GET", at("/preview", f"~/{name}"))
        assert json.loads(preview["text"]) == {"model": "opus", "env": {"SOME_API_KEY": "***"}}, name
        assert refusal(client, "GET", at("/content", f"~/{name}")).startswith("403")


def test_files_are_read_as_people_save_them(host):
    server, client, _ = host
    folder = server.make_folder("saved")
    large = ("x" + "é" * 2_000_000).encode()
    contents = {
        "bom": "\ufeffé\r\nb".encode(),
        "wide": "é\r\nb".encode("utf-16"),
        "latin": "é\nb".encode("latin-1"),
        "binary": bytes(range(256)),
        "large": large,
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    previews = {name: client.call("GET", at("/preview", folder / name)) for name in contents}
    assert [previews[name].get("text") for name in ("bom", "wide", "latin", "binary")] == ["é\nb"] * 3 + [None]
    assert previews["large"]["isCut"] and large.decode().startswith(previews["large"]["text"])
    assert download(client, folder / "large")[1] == large
    (folder / "Zone").mkdir()
    page = client.call("GET", at("", folder) + "&limit=2")
    assert ([item["name"] for item in page["items"]], page["total"], page["hasMore"]) == (["Zone", "binary"], 6, True)


def test_the_viewer_shows_text_and_pictures_and_runs_nothing(host, phone):
    server, client, _ = host
    folder = server.make_folder("site & <b>")
    page = "<script>document.title = 'ran'</script>"
    for name in "page.html", "fake.png", "drawing.svg":
        (folder / name).write_text(page)
        headers, _ = download(client, folder / name)
        assert headers["Content-Type"] == "application/octet-stream" and "sandbox" in headers["Content-Security-Policy"]
    (folder / "photo #1").write_bytes(PICTURE)
    phone.goto(f"{server.url}/host/files")
    for name in "site & <b>", "page.html":
        phone.get_by_role("link", name=name).tap()
    expect(phone.locator(".code code")).to_have_text(page)
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Download").tap()
    assert (saved.value.suggested_filename, saved.value.path().read_text()) == ("page.html", page)
    for name in "Back", "photo #1":
        phone.get_by_role("link", name=name).tap()
    expect(phone.get_by_role("img", name="photo #1")).not_to_have_js_property("naturalWidth", 0)
