"""Branches, pushes, pulls and pull requests, with real git, gitea and gh."""

import os
import socket
import subprocess
from contextlib import contextmanager

import pytest

from sandbox import pull_requests
from sandbox.checkout import Checkout
from sandbox.home import ROOT
from sandbox.waiting import eventually

GITEA = ROOT / ".tools/gitea"


def add_remote(work):
    """Returns the bare remote, and a session in a colleague's clone of it."""
    remote, clone = (work.folder.with_suffix(suffix) for suffix in (".git", ".clone"))
    work.git("clone", "--quiet", "--bare", ".", str(remote))
    work.git("remote", "add", "origin", str(remote))
    work.git("clone", "--quiet", str(remote), str(clone))
    return remote, Checkout(work.sandbox, work.client, clone)


@pytest.mark.parametrize("rebases", ["false", "true"])
def test_a_push_is_never_forced_and_a_pull_that_conflicts_changes_nothing(repository, rebases):
    work = repository({"a": "a\n", ".gitignore": ".env\n"})
    assert "no remote" in work.refusal("POST", "/push")["reason"]
    _, colleague = add_remote(work)
    work.git("config", "pull.rebase", rebases)
    work.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*")
    assert work.call("POST", "/push")["upstream"] == {"name": "origin/main", "ahead": 0, "behind": 0}
    colleague.commit("b", "theirs\n")
    colleague.call("POST", "/push")
    work.commit("c", "mine\n")

    assert "Pull first" in work.refusal("POST", "/push")["reason"]
    assert work.call("POST", "/fetch")["upstream"] == {"name": "origin/main", "ahead": 1, "behind": 1}
    assert work.call("POST", "/pull")["upstream"]["ahead"] == (1 if rebases == "true" else 2)
    work.call("POST", "/push")

    colleague.call("POST", "/pull")
    for side in (colleague, work):
        side.commit("a", f"{side.id}\n")
    colleague.call("POST", "/push")
    work.call("POST", "/fetch")
    before = work.state()
    conflict = work.refusal("POST", "/pull")
    assert "conflicts with origin/main in a" in conflict["reason"] and "origin/main" in conflict["suggestedPrompt"]
    assert work.state() == before

    work.git("reset", "--quiet", "--hard", "origin/main")
    work.commit("d", "mine\n")
    (work.folder / ".env").write_text("mine\n")
    colleague.commit(".env", "theirs\n")
    colleague.call("POST", "/push")
    assert "would overwrite" in work.refusal("POST", "/pull")["reason"]
    (work.folder / ".env").unlink()
    (work.folder / ".env").mkdir()
    (work.folder / ".env/key").write_text("mine\n")
    assert "would overwrite" in work.refusal("POST", "/pull")["reason"] and (work.folder / ".env/key").exists()


def test_odd_states_and_hostile_names_are_named_and_change_nothing(repository):
    work = repository({"a": "a\n", "touched": "same\n"})
    add_remote(work)
    before = work.state()
    for name in ["--force", "-D", "a b", "a..b", "@{-1}", "HEAD", "x.lock", "", "a\0b", "a\nb", "refs/heads/x", "main"]:
        assert "branch" in work.refusal("POST", "/branch", {"name": name})["reason"]
    assert work.state() == before

    work.git("switch", "--quiet", "--detach")
    assert "detached HEAD" in work.refusal("POST", "/push")["reason"]
    name = "$(touch${IFS}x);é'"
    assert work.call("POST", "/branch", {"name": name})["base"]["name"] == "main"
    work.commit("a", "changed\n")
    assert work.call("POST", "/push")["upstream"]["name"] == f"origin/{name}" and not (work.folder / "x").exists()
    (work.folder / "new").write_text("new\n")
    os.utime(work.folder / "touched", (1, 1))
    index = (work.folder / ".git/index").read_bytes()
    assert work.changed("base") == {"a": "modified", "new": "untracked"}
    assert (work.folder / ".git/index").read_bytes() == index
    (work.folder / ".git/MERGE_HEAD").write_text(work.git("rev-parse", "main") + "\n")
    assert "merge is under way" in work.refusal("POST", "/pull")["reason"]

    empty = work.folder.with_suffix(".empty")
    work.git("init", "--quiet", str(empty))
    assert "no commit yet" in Checkout(work.sandbox, work.client, empty).refusal("POST", "/push")["reason"]


def test_a_pull_request_is_opened_followed_and_merged_through_gh(repository, scripted):
    github, work = scripted[2], repository({"a": "a\n"})
    github.repository, _ = add_remote(work)
    work.git("remote", "set-url", "origin", f"{pull_requests.ADDRESS}.git")
    work.git("config", f"url.{github.repository}.pushInsteadOf", f"{pull_requests.ADDRESS}.git")
    assert "other than main" in work.call("GET", "/pull-request")["note"]
    work.call("POST", "/branch", {"name": "fix/#1"})
    work.commit("b", "b\n")
    link = f"{pull_requests.ADDRESS}/compare/main...fix/%231?expand=1"
    assert work.call("GET", "/pull-request") == {"canCreate": True, "createURL": link}

    actions = {"app": {"slug": "github-actions"}, "html_url": "javascript:alert(1)"}
    github.check_runs = [
        {"id": 51234567890, "name": "test", "status": "completed", "conclusion": "failure", **actions},
        {"id": 2, "name": "lint", "status": "in_progress", "conclusion": None, **actions},
    ]
    github.statuses = [{"id": 3, "context": "deploy", "state": "success", "target_url": "https://ci.example/3"}]
    github.log = (
        "x\n" * 150_000 + "2026-01-01T00:00:00.1Z expected 2\n2026-01-01T00:00:00.2Z ##[error]Failed\nCleaning up\n"
    )
    opened = work.call("POST", "/pull-request")["pullRequest"]
    assert (opened["title"], github.pulls[0]["base"], opened["head"]) == (
        "Write b",
        "main",
        work.git("rev-parse", "HEAD"),
    )
    assert [(check["status"], check.get("url")) for check in opened["checks"]] == [
        ("failed", None),
        ("running", None),
        ("passed", "https://ci.example/3"),
    ]

    work.expect("pull request #1", "echo fixed > b; git commit -qam Fix")
    work.call("POST", "/pull-request/send", {"checkId": "51234567890"})
    eventually(lambda: work.session["status"] == "idle")
    assert work.call("GET", "/messages")["items"][0]["content"].endswith("x\nexpected 2\n##[error]Failed\n```")
    assert "Push them first" in work.refusal("POST", "/pull-request/merge")["reason"]
    work.call("POST", "/push")
    assert "Head branch was modified" in work.refusal("POST", "/pull-request/merge", {"head": opened["head"]})["reason"]
    assert work.call("POST", "/pull-request/merge", {"method": "squash"})["pullRequest"]["state"] == "merged"
    assert github.pulls[0]["method"] == "squash"

    github.token = "another"
    status = work.call("GET", "/pull-request")
    assert "gh auth login" in status["note"] and status["createURL"] == link


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def gitea(folder):
    """Yields its address. It has the user `ann`, with the password `long-enough`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder.mkdir()
    (folder / "app.ini").write_text(
        f"I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true\nWORK_PATH = {folder}\n"
        f"[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nROOT_URL = http://127.0.0.1:{port}/\n"
        "DISABLE_SSH = true\nOFFLINE_MODE = true\n[database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = OFF\n"
        "[security]\nINSTALL_LOCK = true\nPASSWORD_HASH_ALGO = pbkdf2$1000$50\n"
        "[repository]\nENABLE_PUSH_CREATE_USER = true\n[cron]\nENABLED = false\n"
        "[cron.update_checker]\nENABLED = false\n[oauth2]\nENABLED = false\n[log]\nLEVEL = error\n"
    )
    command, environment = [GITEA, "--config", folder / "app.ini"], {"HOME": str(folder), "PATH": "/usr/bin:/bin"}
    with subprocess.Popen([*command, "web"], env=environment, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: listens(port), 60)
            user = [
                "--username=ann",
                "--password=long-enough",
                "--email=ann@example.com",
                "--must-change-password=false",
            ]
            subprocess.run(
                [*command, "admin", "user", "create", *user], env=environment, check=True, capture_output=True
            )
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.skipif(not GITEA.exists(), reason="gitea is installed only where micromamba is")
def test_a_push_over_http_says_what_to_do_without_credentials_and_works_with_them(repository):
    work = repository({"a": "a\n"})
    waiting = work.folder / ".git/ask"
    waiting.write_text("#!/bin/sh\nsleep 600\n")
    waiting.chmod(0o755)
    work.git("config", "core.askPass", str(waiting))
    with gitea(work.folder.with_suffix(".gitea")) as address:
        work.git("remote", "add", "origin", f"{address}/ann/app.git")
        work.call("POST", "/branch", {"name": "topic"})
        assert "credential helper" in work.refusal("POST", "/push")["reason"]
        store = work.folder / ".git/credentials"
        work.git("config", "credential.helper", f"store --file={store}")
        store.write_text(address.replace("//", "//ann:wrong-password@") + "\n")
        reason = work.refusal("POST", "/push")["reason"]
        assert "credential helper" in reason and "wrong-password" not in reason
        store.write_text(address.replace("//", "//ann:long-enough@") + "\n")
        assert work.call("POST", "/push")["upstream"]["ahead"] == 0
        assert work.git("ls-remote", "origin", "topic").startswith(work.git("rev-parse", "HEAD"))
        link = f"{address}/ann/app/compare/main...topic?expand=1"
        assert work.call("GET", "/pull-request") == {"canCreate": False, "createURL": link}
