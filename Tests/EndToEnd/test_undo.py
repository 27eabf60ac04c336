"""Snapshots of turns, and putting files back."""

import json
import os
import random
import shlex
import signal
import stat
from urllib.parse import urlencode

import pytest

from sandbox.checkout import Checkout, allow_scripts, shell_step
from sandbox.external_terminal import ExternalTerminal
from sandbox.model import text, tool
from sandbox.waiting import eventually

NAMES = ["a.txt", "b c.txt", "-dash", "é", "e\u0301", ":(glob)*", "new\nline", "d/one", "d/e/two", "d", "d/e", "k/x"]
LINES = "".join(f"line {number}\n" for number in range(1, 41))


def tree(folder, skip=(".git",)):
    """Every file and link, with its bytes and its mode."""
    found = {}
    for top, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name not in skip]
        for path in (os.path.join(top, name) for name in files + folders):
            if os.path.islink(path):
                found[path] = os.readlink(path)
            elif os.path.isfile(path):
                with open(path, "rb") as file:
                    found[path] = (file.read(), oct(stat.S_IMODE(os.stat(path).st_mode)))
    return found


def random_edits(dice, count):
    edits = [
        "printf 'one\\r\\ntwo {n}\\r\\n' > {a}",
        "printf 'more {n}' >> {a}",
        "printf '\\0\\377{n}' > {a}",
        ": > {a}",
        "rm -rf {a}",
        "mv {a} {b}",
        "rm -rf {a}; ln -s missing-{n} {a}",
        "rm -rf {a}; mkdir {a}; echo {n} > {a}/inner",
        "[ -f {a} ] && chmod {mode} {a}",
    ]
    lines = ["set +e"]
    for _ in range(count):
        a, b = (shlex.quote(f"./{name}") for name in dice.sample(NAMES, 2))
        edit = dice.choice(edits).format(
            a=a, b=b, n=dice.randrange(100), mode=dice.choice(["600", "755", "640", "700"])
        )
        lines.append(f'mkdir -p "$(dirname {a})"; {edit}')
    return "\n".join([*lines, "true"])


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_by_shell_come_back_exactly_and_the_repository_is_untouched(repository, seed):
    dice = random.Random(seed)
    work = repository({".gitattributes": "* text=auto ident\n", "a.txt": "$Id$\n", "d/one": "1\n", "k/x": "x\n"})
    (work.folder / "b c.txt").write_bytes(b"windows\r\n")
    (work.folder / "b c.txt").chmod(0o600)
    own = tree(work.folder / ".git", skip=())
    states, prompts = [], []
    for _ in range(4):
        states.append(tree(work.folder))
        prompts.append(work.turn(random_edits(dice, 14)))
    last = tree(work.folder)

    for index in (3, 0):
        rewind = work.call("POST", "/rewind", {"messageId": prompts[index]})
        assert tree(work.folder) == states[index]
        assert "skipped" not in rewind and "notes" not in rewind
    for past in work.call("GET", "/rewinds")["items"]:
        work.call("POST", "/rewind/undo", {"undoId": past["id"]})
    assert tree(work.folder) == last
    assert tree(work.folder / ".git", skip=()) == own


def test_a_snapshot_has_what_git_would_not_ignore_wherever_the_rule_is(repository):
    work = repository({".gitignore": "*.log\n.env\n", "a": "a\n"})
    work.commit("kept.log", "tracked\n")
    (work.folder / ".git/info/exclude").write_text("private\n")
    (work.folder / ".env").write_text("KEY=mine\n")
    for name in ("inner", "secret"):
        (work.folder / name).mkdir(mode=0o700)
        (work.folder / name / "file").write_text("old\n")
    work.git("init", "--quiet", "inner")
    before = tree(work.folder)

    first = work.turn("for f in kept.log other.log private inner/file; do echo new >> $f; done; rm -r secret")
    assert work.changed("turn") == {"kept.log": "modified", "inner/file": "modified", "secret/file": "deleted"}
    work.turn("echo inner > .gitignore; truncate -s 2G big; git commit -qam Ignore")
    changes = work.call("GET", "/changes")
    assert {file["path"] for file in changes["files"]} == {".gitignore", ".env", "other.log"}
    assert "big" in changes["notes"][0]
    (work.folder / "big").unlink()
    head = work.git("rev-parse", "HEAD")

    rewind = work.call("POST", "/rewind", {"messageId": first})
    # These appeared only because their rule went, so they may be the user's. That one is ignored by now.
    assert rewind["skipped"] == [str(work.folder / name) for name in (".env", "inner/file", "other.log")]
    assert any("made commits" in note for note in rewind["notes"]) and work.git("rev-parse", "HEAD") == head
    work.call("POST", "/rewind", {"messageId": first, "paths": ["inner/file", "other.log"]})
    (work.folder / "private").unlink()
    assert tree(work.folder) == before
    assert stat.S_IMODE((work.folder / "secret").stat().st_mode) == 0o700


def test_later_edits_stay_unless_named_and_ignored_files_come_back_while_a_server_runs(repository):
    work = repository({".gitignore": "*.local\n", "a": "a\n", "b": "b\n"})
    writes = [[tool("Write", file_path=str(work.folder / name), content="Claude\n")] for name in ("x.local", "y.local")]
    server = [tool("Bash", command="sh -c 'sleep 600'", run_in_background=True)]
    prompt = work.turn("echo Claude > a; echo Claude > b", *writes, server)
    reply = work.call("GET", "/messages?last=true")["items"][-1]
    assert reply["changes"] == {"files": 2, "insertions": 2, "deletions": 2} and work.session["backgroundTasks"] == 1
    for name in ("b", "y.local"):
        (work.folder / name).write_text("Mine\n")
    read = lambda: {path.name: path.read_text() for path in work.folder.glob("[a-z]*")}  # noqa: E731

    rewind = work.call("POST", "/rewind", {"messageId": reply["id"]})
    assert read() == {"a": "a\n", "b": "Mine\n", "y.local": "Mine\n"}
    assert rewind["skipped"] == [str(work.folder / "b"), str(work.folder / "y.local")]
    work.call("POST", "/rewind", {"messageId": prompt, "paths": rewind["skipped"]})
    assert read() == {"a": "a\n", "b": "b\n"}
    work.call("POST", "/rewind/undo")
    assert read() == {"a": "a\n", "b": "Mine\n", "y.local": "Mine\n"} and work.session["backgroundTasks"] == 1


def test_a_hunk_a_file_and_one_turn_are_undone_around_other_edits(repository):
    work = repository({"list": LINES, "other": "old\n"})
    path = work.folder / "list"
    first = work.turn("sed -i 's/^line 2$/two/; /^line 20$/d' list; printf end >> list; echo new > other; echo 1 > one")
    seen = work.call("GET", "/changes?since=seen")
    work.call("PUT", "/changes/seen", {"seenMark": seen["seenMark"]})
    work.turn("echo 2 > two; git add two; git commit -qm Two")
    assert work.changed("seen") == {"two": "added"} and "two" not in work.changed("commit")
    assert set(work.changed("start")) == {"list", "other", "one", "two"}
    path.write_text(path.read_text().replace("line 30\n", "mine\n"))
    undo = lambda **request: work.call("POST", "/rewind", {"since": "turn", "messageId": first, **request})  # noqa: E731

    for hunk in ("20,1,20,0", "41,0,40,1"):
        assert undo(path="list", hunk=hunk)["files"] == [str(path)]
    assert path.read_text() == LINES.replace("line 2\n", "two\n").replace("line 30\n", "mine\n")
    path.write_text(path.read_text().replace("two", "my two"))
    with pytest.raises(RuntimeError, match="have changed since"):
        undo(path="list", hunk="2,1,2,1")
    assert undo()["skipped"] == [str(path)]
    assert set(work.changed("start")) == {"list", "two"}

    path.chmod(0o600)
    wide = work.call("GET", "/changes/diff?" + urlencode({"since": "commit", "path": "list", "context": 100}))
    assert len(wide["patch"].splitlines()) == 43
    for since in ("start", "commit"):
        assert work.call("POST", "/rewind", {"since": since, "path": "list"})["skipped"] == [str(path)]
    assert work.call("GET", "/rewind?since=start&path=two")["files"] == [str(work.folder / "two")]
    work.call("POST", "/rewind", {"since": "commit", "path": "list", "paths": ["list"]})
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (LINES, 0o600)
    with pytest.raises(RuntimeError, match="404"):
        work.call("POST", "/rewind", {"since": "commit", "path": "../outside"})


def test_tools_wait_for_a_slow_snapshot_but_not_for_ever(sandbox):
    """Git is made slow where it lists a folder's files, and only a server with the hook can keep a tool back."""
    slow = sandbox.make_folder("bin") / "git"
    slow.write_text('#!/bin/sh\ncase "$*" in *diff-files*) sleep "$(cat ~/delay)" ;; esac\nexec /usr/bin/git "$@"\n')
    slow.chmod(0o755)
    sandbox.environment["PATH"] = f"{slow.parent}:/usr/bin:/bin"
    (sandbox.home / "delay").write_text("0.7")
    allow_scripts(sandbox)
    sandbox.start()
    client = sandbox.client()
    for folder, settings in [("hooks", {}), ("no-hooks", {"disableAllHooks": True})]:
        (sandbox.make_folder(f"{folder}/.claude") / "settings.json").write_text(json.dumps(settings))
        work = Checkout(sandbox, client, sandbox.home / folder)
        work.turn("echo new > file")
        assert eventually(lambda work=work: work.changed("turn")) == {"file": "added"}
        assert work.call("GET", "/changes")["notes"] == []

    work = Checkout(sandbox, client, sandbox.make_folder("slow"))
    slow.write_text(slow.read_text().replace('sleep "$(cat ~/delay)"', "until [ -e ~/slow/file ]; do sleep 0.1; done"))
    prompt = work.turn("echo new > file")
    eventually(lambda: "before the snapshot was ready" in str(work.call("GET", "/messages")))
    with pytest.raises(RuntimeError, match="cannot be restored"):
        work.call("POST", "/rewind", {"since": "turn", "messageId": prompt})

    home = Checkout(sandbox, client, sandbox.home)
    home.turn([tool("Glob", pattern="delay")])
    assert "home folder" in home.call("GET", "/messages")["items"][-1]["changes"]["note"]


def test_a_turn_keeps_its_diff_through_a_restart(sandbox):
    allow_scripts(sandbox)
    sandbox.start()
    work = Checkout(sandbox, sandbox.client(), sandbox.project)
    sandbox.model.script["Go"] = [shell_step(sandbox, "echo 1 > one"), [text("Half. ", then="Whole.")]]
    work.call("POST", "/messages", {"prompt": "Go"})
    eventually(lambda: len(sandbox.model.requests) == 2)
    assert work.changed("turn") == {"one": "added"}
    sandbox.stop(signal.SIGKILL)
    sandbox.start()
    sandbox.model.released.set()
    eventually(lambda: work.session["status"] == "idle")
    assert work.call("POST", "/rewind", {"since": "turn"})["files"] == [str(sandbox.project / "one")]


def test_a_terminals_turn_gets_a_diff_and_can_be_undone(sandbox):
    allow_scripts(sandbox)
    assert sandbox.run("hook", "install").returncode == 0
    sandbox.start()
    client = sandbox.client()
    sandbox.model.script["Edit"] = [shell_step(sandbox, "echo new > file"), [text("Edited.")]]
    with ExternalTerminal(sandbox) as terminal:
        terminal.type("Edit")
        (session,) = eventually(lambda: client.call("GET", "/sessions")["items"])
        last = lambda: client.call("GET", f"/sessions/{session['id']}/messages")["items"][-1]  # noqa: E731
        assert eventually(lambda: last().get("changes")) == {"files": 1, "insertions": 1, "deletions": 0}
        client.call("POST", f"/sessions/{session['id']}/rewind", {"messageId": last()["id"]})
    assert not (sandbox.project / "file").exists()


def test_a_turn_is_undone_after_one_of_its_hunks_and_after_it_removed_the_repository(repository):
    work = repository({"list": LINES, "b": "b\n"})
    before = tree(work.folder)
    request = {"since": "turn", "messageId": work.turn("sed -i 's/^line 2$/two/; s/^line 30$/thirty/' list")}
    work.call("POST", "/rewind", {**request, "path": "list", "hunk": "2,1,2,1"})
    assert "skipped" not in work.call("POST", "/rewind", request)

    prompt = work.turn("rm -rf .git b")
    work.client.call("POST", "/sessions", {"path": str(work.folder), "trust": True})
    work.call("POST", "/rewind", {"messageId": prompt})
    assert tree(work.folder) == before


def test_a_turn_in_a_removed_worktree_is_not_undone_into_nowhere(repository):
    work = repository({"a": "a\n"}).worktree()
    prompt = work.turn("echo 1 > a; git commit -qam One")
    work.call("POST", "/worktree/merge")
    work.call("DELETE", "/worktree")
    with pytest.raises(RuntimeError, match="no longer exists"):
        work.call("POST", "/rewind", {"since": "turn", "messageId": prompt})
    assert not work.folder.exists()
