"""A commit from ILS beside other gits, hooks and signals. `make stress` has the races in number."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from outcomes import is_running, new_session, refusal, write
from sandbox import browser
from sandbox.git import git, make_repository
from sandbox.waiting import eventually


class Repository:
    def __init__(self, server, client):
        self.server, self.client, self.folder = server, client, server.project
        make_repository(server, self.folder, {"a": "old\n", "b": "old\n"})
        self.project = new_session(client, self.folder)["projectId"]
        self.route = f"/projects/{self.project}/git/commit"

    def git(self, *arguments):
        return git(self.server, self.folder, *arguments)

    def commit(self, *paths, message="From ILS"):
        return self.client.call("POST", self.route, {"message": message, **({"paths": paths} if paths else {})})["hash"]

    def hook(self, name, script):
        write(self.folder / ".git/hooks" / name, f"#!/bin/sh\n{script}\n").chmod(0o755)

    def hold_in(self, hook):
        """The hook makes the file `held`, and waits until the file `go` exists."""
        self.hook(hook, 'touch "$HOME/held"; until [ -e "$HOME/go" ]; do sleep 0.02; done')

    def expect_clean(self):
        assert self.git("status", "--porcelain") == ""
        assert not (self.folder / ".git/index.lock").exists()


@pytest.fixture
def repo(server, client):
    return Repository(server, client)


def test_no_commit_undoes_another(repo):
    for name in "abcd":
        write(repo.folder / name, "new\n")
    with ThreadPoolExecutor() as pool:
        hashes = list(pool.map(repo.commit, "abc"))
    assert set(hashes) < set(repo.git("rev-list", "HEAD").split())
    assert repo.git("status", "--porcelain") == "?? d\n"

    # A git that is past its lock can still move the branch while ILS reads the files.
    elsewhere = repo.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Terminal").strip()
    write(repo.folder / ".git/info/attributes", "d filter=slow\n")
    repo.git("config", "filter.slow.clean", f"git update-ref HEAD {elsewhere}; cat")
    assert "another commit meanwhile" in refusal(repo.client, "POST", repo.route, {"message": "Late"})
    assert repo.git("rev-parse", "HEAD").strip() == elsewhere


def test_it_holds_gits_lock_and_waits_for_it(repo):
    write(repo.folder / "a", "new\n")
    repo.hold_in("pre-commit")
    lock = write(repo.folder / ".git/index.lock", "")
    with ThreadPoolExecutor() as pool:
        commit = pool.submit(repo.commit)
        eventually((repo.folder / ".git/ils-commit/output").exists)
        assert lock.read_text() == ""
        lock.unlink()
        eventually((repo.server.home / "held").exists)
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("add", "a")
        write(repo.server.home / "go", "")
        assert commit.result() == repo.git("rev-parse", "HEAD").strip()
    repo.expect_clean()


@pytest.mark.parametrize(("hook", "is_made"), [("pre-commit", False), ("post-commit", True)])
def test_a_shutdown_during_a_hook_is_answered_with_what_happened(repo, hook, is_made):
    write(repo.folder / "new", "new\n")
    repo.hold_in(hook)
    with ThreadPoolExecutor() as pool:
        commit = pool.submit(repo.commit)
        eventually((repo.server.home / "held").exists)
        repo.server.stop()
        assert is_made == (commit.exception() is None), commit.exception()
    assert is_made or "Nothing was committed" in str(commit.exception())
    assert ("From ILS" in repo.git("log")) == is_made
    assert repo.git("status", "--porcelain") == ("" if is_made else "?? new\n")
    assert not (repo.folder / ".git/index.lock").exists()


@pytest.mark.parametrize("kills_git_too", [False, True])
def test_a_killed_server_leaves_the_index_in_step_with_the_branch(repo, kills_git_too):
    write(repo.folder / "new", "new\n")
    repo.hook(
        "post-commit",
        'ps -o pgid= $$ >"$HOME/g"; mv "$HOME/g" "$HOME/group"; until [ -e "$HOME/go" ]; do sleep 0.02; done',
    )
    with ThreadPoolExecutor() as pool:
        pool.submit(repo.commit)
        eventually((repo.server.home / "group").exists)
        repo.server.stop(signal.SIGKILL)
    if kills_git_too:
        os.killpg(int((repo.server.home / "group").read_text()), signal.SIGKILL)
        repo.server.start()
        assert repo.client.call("GET", f"/projects/{repo.project}/git")["files"] == []
    write(repo.server.home / "go", "")
    eventually(lambda: not (repo.folder / ".git/index.lock").exists())
    repo.expect_clean()


def test_hooks_filters_and_signing_work_as_under_plain_git(repo):
    repo.hook("pre-commit", "! git diff --cached -- '*.py' | grep MARKER && echo formatted >b && git add b")
    write(repo.folder / "x.py", "MARKER\n")
    assert "MARKER" in refusal(repo.client, "POST", repo.route, {"message": "Refused"})
    assert repo.git("status", "--porcelain") == "?? x.py\n"

    key = repo.server.home / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    for setting in ("gpg.format", "ssh"), ("user.signingKey", str(key)), ("commit.gpgSign", "true"):
        repo.git("config", *setting)
    repo.git("config", "filter.upper.clean", "tr a-z A-Z")
    write(repo.folder / ".git/info/attributes", "*.py filter=upper\n")
    repo.hook("commit-msg", 'echo "Signed-off-by: Hook" >>"$1"')
    repo.hook("post-commit", 'sleep 30 >/dev/null 2>&1 & echo $! >"$HOME/job"')
    write(repo.folder / "x.py", "fine\n")
    repo.commit("x.py", message="#7 Subject\n\n")
    commit = repo.git("cat-file", "commit", "HEAD")
    assert "BEGIN SSH SIGNATURE" in commit and commit.endswith("\n#7 Subject\nSigned-off-by: Hook\n")
    assert [repo.git("show", f"HEAD:{name}") for name in ("x.py", "b")] == ["FINE\n", "formatted\n"]
    repo.expect_clean()
    job = int((repo.server.home / "job").read_text())
    assert is_running(job)
    os.kill(job, signal.SIGTERM)


def test_local_settings_and_instructions_are_never_committed(repo):
    place = {"scope": "local", "projectId": repo.project}
    repo.client.call("PUT", "/config", {**place, "content": {"env": {"KEY": "secret"}}})
    repo.client.call("PUT", "/config/instructions", {**place, "text": "Mine"})
    assert (repo.folder / "CLAUDE.local.md").exists() and (repo.folder / ".claude/settings.local.json").exists()
    assert "Nothing has changed" in refusal(repo.client, "POST", repo.route, {"message": "All"})


def test_a_post_commit_hook_finds_the_index_and_the_lock_as_after_plain_git(repo):
    repo.git("branch", "pages")
    write(repo.folder / "a", "new\n")
    repo.hook(
        "post-commit",
        'echo made >generated && git add generated && git checkout -q pages && git config core.hooksPath >"$HOME/path"',
    )
    assert repo.commit() == repo.git("rev-parse", "main").strip() != repo.git("rev-parse", "HEAD").strip()
    assert repo.git("status", "--porcelain") == "A  generated\n"
    assert (repo.server.home / "path").read_text() == ""


def test_a_killed_commit_is_finished_also_after_the_user_has_removed_its_lock_and_staged_more(repo):
    write(repo.folder / "new", "new\n")
    repo.hook(
        "reference-transaction",
        '[ "$1" != committed ] || { ps -o pgid= $$ >"$HOME/g"; mv "$HOME/g" "$HOME/group"; sleep 30; }',
    )
    with ThreadPoolExecutor() as pool:
        pool.submit(repo.commit)
        eventually((repo.server.home / "group").exists)
        repo.server.stop(signal.SIGKILL)
    os.killpg(int((repo.server.home / "group").read_text()), signal.SIGKILL)
    (repo.folder / ".git/index.lock").unlink()
    repo.git("add", write(repo.folder / "b", "later\n").name)
    repo.server.start()
    assert [file["path"] for file in repo.client.call("GET", f"/projects/{repo.project}/git")["files"]] == ["b"]
    assert repo.git("status", "--porcelain") == "M  b\n"


def test_a_mode_that_only_the_index_knows_is_committed(repo):
    repo.git("config", "core.fileMode", "false")
    repo.git("add", "--chmod=+x", "a", write(repo.folder / "script", "new\n").name)
    repo.commit()
    assert [line[:6] for line in repo.git("ls-tree", "HEAD").splitlines()] == ["100755", "100644", "100755"]
    repo.expect_clean()


def test_a_diff_masks_secrets_until_they_are_asked_for(repo):
    before = {".env": "A=hush\n", ".mcp.json": '{"env": {\n' + '"A": "hush",\n' * 9 + '"B": "hush"}}\n'}
    for name, content in before.items():
        write(repo.folder / name, content)
    repo.commit()
    after = {name: content.replace("hush", "hush2") for name, content in before.items()}
    after[".mcp.json"] = before[".mcp.json"].replace('"B": "hush"', '"B": "hush2"')
    for name, content in {**after, "key": "-----BEGIN PRIVATE KEY-----\nhush2\n"}.items():
        write(repo.folder / name, content)
        route = f"/projects/{repo.project}/git/diff?path={name}"
        masked = repo.client.call("GET", route)
        assert masked["isMasked"] and "\n+" in masked["patch"] and "hush" not in masked["patch"]
        assert "hush2" in repo.client.call("GET", f"{route}&reveal=true")["patch"]


def test_trusting_a_folder_does_not_open_a_repository_of_dotfiles_around_it(server, client):
    make_repository(server, server.home, {".profile": "old\n"})
    project = new_session(client, server.project)["projectId"]
    assert "not trusted" in refusal(client, "GET", f"/projects/{project}/git")


def test_what_is_left_out_stays_out_and_a_hooks_output_stays_to_be_read(repo, phone):
    for name in "a", "b", ".env.local":
        write(repo.folder / name, "new\n")
    repo.hook(
        "pre-commit", r"""[ -e "$HOME/once" ] || { touch "$HOME/once"; printf '\033[31mOne\033[0m\nTwo\n'; exit 1; }"""
    )
    [session] = repo.client.call("GET", "/sessions")["items"]
    browser.pair(phone, repo.server)
    phone.goto(f"{repo.server.url}/sessions/{session['id']}/changes")
    phone.get_by_label("Include b").uncheck()
    phone.get_by_label("Commit message").fill("Only a")
    phone.get_by_role("button", name="Commit").tap()
    expect(phone.locator("#commit-failure pre")).to_have_text("Nothing was committed. Git refused: One\nTwo")
    phone.get_by_role("button", name="Load the changes again").tap()
    expect(phone.locator("#commit-failure")).to_be_hidden()
    phone.get_by_role("button", name="Commit").tap()
    expect(phone.get_by_text("Committed as")).to_be_visible()
    assert repo.git("status", "--porcelain") == " M b\n?? .env.local\n"
