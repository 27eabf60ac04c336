"""A worktree from its first message until it is merged and removed."""

from pathlib import Path

import pytest

from sandbox.checkout import Checkout
from sandbox.model import tool
from sandbox.waiting import eventually


def test_a_worktree_is_prepared_named_merged_and_removed_without_loss(repository):
    main = repository(
        {"a": "a\n", "b": "b\n", ".gitignore": ".env\nready\ncache\n", ".worktreeinclude": "\ufeff.env\r\nloose\r\n"}
    )
    for name in (".env", "cache", "loose"):
        (main.folder / name).write_text("KEY=1\n")
    (main.folder / ".env").chmod(0o600)
    project, go = main.session["projectId"], main.folder.with_suffix(".go")
    main.client.call(
        "PUT", f"/projects/{project}/setup", {"command": f"until [ -e {go} ]; do sleep 0.05; done; touch ready"}
    )
    work = main.worktree()
    assert {path.name for path in work.folder.iterdir()} == {".git", ".gitignore", ".worktreeinclude", ".env", "a", "b"}
    assert (work.folder / ".env").stat().st_mode & 0o777 == 0o600
    assert (work.session["projectId"], work.session["setup"]["status"]) == (project, "running")
    assert main.client.call("GET", f"/projects/{project}")["sessionCount"] == 2

    work.expect("Café", "ls ready > a; echo KEY=edited > .env")
    work.call("POST", "/messages", {"prompt": "Please fix the Café’s menu!"})
    assert work.session["status"] == "running"
    go.touch()
    eventually(lambda: work.session["status"] == "idle")
    assert work.git("branch", "--show-current") == "fix-cafes-menu" and work.changed("turn") == {"a": "modified"}
    for method, path in [("POST", "/worktree/merge"), ("DELETE", "/worktree")]:
        assert "uncommitted changes in 1 file" in work.refusal(method, path)["reason"]
    work.call("POST", "/commit", {"message": "Fix"})
    assert "1 commit that no other branch has" in work.refusal("DELETE", "/worktree")["reason"]

    (main.folder / "a").write_text("mine\n")
    before = main.state()
    assert "overwritten" in work.refusal("POST", "/worktree/merge")["reason"] and main.state() == before
    main.git("commit", "--quiet", "--all", "--message=Mine")
    before = main.state()
    for path in ("/worktree/update", "/worktree/merge"):
        assert "Branch: main" in work.refusal("POST", path)["suggestedPrompt"] and main.state() == before
    work.turn("git merge -q main || true; echo both > a; git commit -qam Merge")
    main.commit("c", "c\n")
    (main.folder / "b").write_text("uncommitted\n")
    assert work.call("POST", "/worktree/merge")["base"]["ahead"] == 0
    assert [(main.folder / name).read_text() for name in "ab"] == ["both\n", "uncommitted\n"]
    assert work.call("POST", "/worktree/update")["base"] == {"name": "main", "ahead": 0, "behind": 0}

    work.git("init", "--quiet", "cache/clone")
    work.git("-C", "cache/clone", "commit", "--quiet", "--allow-empty", "--message=Only here")
    assert "cache/clone" in work.refusal("DELETE", "/worktree")["reason"]
    work.git("-C", "cache/clone", "tag", "released")
    (work.folder / "cache/notes").write_text("notes\n")
    work.git("update-index", "--skip-worktree", "b")
    (work.folder / "b").write_text("overlooked\n")
    work.call("DELETE", "/worktree")
    assert not work.folder.exists() and main.git("branch", "--format=%(refname:short)") == "main"
    (copies,) = main.sandbox.home.glob(f".ils/rewound/{work.folder.name}-*{work.folder}")
    assert [(copies / name).read_text() for name in (".env", "cache/notes", "b")] == [
        "KEY=edited\n",
        "notes\n",
        "overlooked\n",
    ]
    work.turn("pwd > where")
    assert (main.folder / "where").read_text() == f"{main.folder}\n"


def test_a_chosen_branch_and_base_are_used_and_bad_ones_leave_nothing(repository):
    main = repository({"a": "a\n"})
    main.git("branch", "release")
    main.commit("later", "later\n")
    before = main.state()
    for request in [
        {"branch": "-b"},
        {"branch": "release"},
        {"branch": "release/x"},
        {"base": "--all"},
        {"base": "gone"},
    ]:
        with pytest.raises(RuntimeError, match=r"branch|release"):
            main.worktree(**request)
    assert main.state() == before

    main.git(
        "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", str(repository({"x": "x\n"}).folder), "sub"
    )
    main.git("commit", "--quiet", "--message=Submodule")
    work = main.worktree(branch="hot/fix", base="release")
    assert not (work.folder / "later").exists()
    work.commit("fix", "fix\n")
    work.call("POST", "/worktree/merge")
    assert main.git("rev-parse", "release") == work.git("rev-parse", "HEAD") and not (main.folder / "fix").exists()
    work.commit("more", "more\n")
    work.call("DELETE", "")
    work.call("DELETE", "/worktree?keepBranch=true")
    assert main.git("log", "-1", "--format=%s", "hot/fix") == "Write more"

    work = main.worktree()
    work.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "update", "--init")
    work.git("-C", "sub", "switch", "--quiet", "--create", "own")
    work.git("-C", "sub", "commit", "--quiet", "--allow-empty", "--message=Only here")
    work.git("submodule", "--quiet", "update")
    assert "submodule" in work.refusal("DELETE", "/worktree")["reason"]
    work.git("-C", "sub", "branch", "-D", "own")
    (work.folder / "sub/x").write_text("stashed\n")
    work.git("-C", "sub", "stash", "--quiet")
    assert "stash" in work.refusal("DELETE", "/worktree")["reason"]
    work.git("-C", "sub", "stash", "drop", "--quiet")
    work.call("DELETE", "/worktree")
    assert not work.folder.exists()


def test_a_session_is_followed_into_a_worktree_and_out_of_one_that_is_gone(repository):
    main = repository({"a": "a\n"})
    main.client.call("PUT", f"/projects/{main.session['projectId']}/check", {"command": "true"})
    main.call("POST", "/check")
    eventually(lambda: main.session["check"]["status"] == "passed")
    main.turn([tool("EnterWorktree", name="side")], "echo new > new")
    assert main.call("GET", "/changes")["notes"] == [] and main.session["check"]["status"] == "stale"
    inside = Path(main.session["projectPath"])
    assert inside == main.folder / ".claude/worktrees/side" and main.session["isInWorktree"]
    assert (main.changed("turn"), main.changed("commit")) == ({"new": "added"}, {"new": "untracked"})
    main.turn([tool("ExitWorktree", action="keep")])
    assert main.session["projectPath"] == str(main.folder)

    elsewhere = main.folder.with_suffix(".worktree")
    main.git("worktree", "add", "--quiet", str(elsewhere))
    work = Checkout(main.sandbox, main.client, elsewhere)
    assert work.session["projectId"] == main.session["projectId"]
    work.turn()
    main.git("worktree", "remove", str(elsewhere))
    work.turn("pwd > where")
    assert (main.folder / "where").read_text() == f"{main.folder}\n"
