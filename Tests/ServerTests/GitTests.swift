import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct GitTests {
    private let odd = ":(glob)* $(touch x); -é\t.txt"

    @discardableResult
    private func git(_ box: Sandbox, _ arguments: String...) async throws -> String {
        let (output, exit) = try await box.command("/usr/bin/git", arguments, in: box.project).run(
            timeout: .seconds(10))
        try #require(exit.status == 0, "\(exit.errors)")
        return output
    }

    private func run(_ test: (Sandbox, _ projectID: String) async throws -> Void) async throws {
        try await Sandbox.run { box in
            try box.write(
                "[user]\nname = Test\nemail = test@example.com\n[color]\nui = always\n[diff]\nexternal = false\n",
                to: ".gitconfig")
            try await git(box, "init", "--initial-branch=main")
            try await test(box, #require(await box.newSession().projectId))
        }
    }

    @Test func gitRunsOnlyInATrustedFolder() async throws {
        try await run { box, project in
            try await box.client.endTrust(project)
            try await git(box, "config", "core.fsmonitor", "touch \(box.home)/ran; false")
            #expect(try await refusal { try await box.client.gitStatus(of: project) }.code == .untrusted)
            #expect(try await refusal { try await box.client.gitCommit("x", in: project) }.code == .untrusted)
            #expect(
                try await refusal { try await box.client.createSession(path: box.project, worktree: true) }.code
                    == .untrusted)
            #expect(box.read("ran") == nil)
            try await box.client.trustProject(project)
            #expect(try await box.client.gitStatus(of: project).files.isEmpty)
        }
    }

    @Test func everyKindOfChangeIsShownAndOnlyTheChosenFilesAreCommitted() async throws {
        try await run { box, project in
            try await box.client.trustProject(project)
            for name in ["edited", "gone", "old", "staged"] {
                try box.write("\(name)\ntwo\nthree\n", to: "app/\(name)")
            }
            try await box.client.gitCommit("First", in: project)
            try await git(box, "mv", "old", "new")
            unlink("\(box.project)/gone")
            for (name, text) in ["edited": "edited\n2\nthree\n", "staged": "s", odd: "odd\n", "deep/blob": "\0"] {
                try box.write(text, to: "app/\(name)")
            }
            try await git(box, "add", "staged")

            let status = try await box.client.gitStatus(of: project)
            #expect(
                status.branch == "main"
                    && status.files.map(\.title) == [odd, "deep/blob", "edited", "gone", "old → new", "staged"])
            #expect(status.files.map(\.status) == [.untracked, .untracked, .modified, .deleted, .renamed, .modified])
            #expect(status.files.map(\.counts) == [nil, nil, "+1 −1", "−3", "+0", "+1 −3"])
            let diff = try await box.client.gitDiff(of: "edited", in: project)
            #expect(
                diff.lines.map { "\($0.number ?? 0)\($0.sign)\($0.text)" } == ["1edited", "2−two", "2+2", "3three"])
            #expect(try await box.client.gitDiff(of: odd, in: project).lines.map(\.text) == ["odd"])
            #expect(try await box.client.gitDiff(of: "deep/blob", in: project).isBinary)
            #expect(
                try await refusal { try await box.client.gitDiff(of: "../.gitconfig", in: project) }.code == .notFound)

            let commit = try await box.client.gitCommit(
                "--amend\n\n# Kept", paths: [odd, "edited", "gone", "new"], in: project)
            #expect(
                try await git(box, "log", "--no-color", "-1", "--format=%H %B")
                    == "\(commit.hash) --amend\n\n# Kept\n\n")
            #expect(try await git(box, "status", "--porcelain") == "M  staged\n?? deep/\n")
        }
    }

    @Test func aHookThatRefusesIsQuotedAndLeavesAllAsItWas() async throws {
        try await run { box, project in
            try await box.client.trustProject(project)
            try box.write("#!/bin/sh\necho Tests fail; exit 1\n", to: "app/.git/hooks/pre-commit", mode: 0o700)
            try box.write("a", to: "app/a")
            #expect(
                try await refusal { try await box.client.gitCommit("x", in: project) }.reason.contains("Tests fail"))
            #expect(try await git(box, "status", "--porcelain") == "?? a\n")
        }
    }

    @Test func aSessionInAWorktreeLeavesTheFolderAsItIs() async throws {
        try await run { box, project in
            try await box.client.trustProject(project)
            #expect(
                try await refusal { try await box.client.createSession(projectId: project, worktree: true) }.reason
                    .contains("none yet"))
            try box.write("a", to: "app/a")
            try await box.client.gitCommit("First", in: project)
            let session = try await box.client.createSession(projectId: project, worktree: true)
            try await box.turn("Touch it", in: session)
            let status = try await box.client.changes(ChangeQuery(since: .commit), in: session.id)
            #expect(status.files.map(\.path) == ["made"] && status.branch == "touch-it" && session.projectId == project)
            #expect(try await git(box, "status", "--porcelain").isEmpty)
        }
    }

    @Test func aCommitHasWhatWasShownAndNothingThatCameLater() async throws {
        try await run { box, project in
            try await box.client.trustProject(project)
            for name in [".env", "a"] { try box.write("old \(name)\n", to: "app/\(name)") }
            try await box.client.gitCommit("First", in: project)
            try await git(box, "rm", "--cached", ".env")
            try await git(box, "mv", "a", "c")
            try box.write(".env\n", to: "app/.git/info/exclude")
            let seen = try await box.client.gitStatus(of: project).revision
            for name in [".env", "a"] { try box.write("new\n", to: "app/\(name)") }
            #expect(
                try await refusal { try await box.client.gitCommit("x", revision: seen, in: project) }.reason.contains(
                    "since you looked"))
            try await box.client.gitCommit(
                "Second", paths: [".env", "c"], revision: box.client.gitStatus(of: project).revision, in: project)
            #expect(
                try await (git(box, "ls-tree", "--name-only", "HEAD"), git(box, "status", "--porcelain")) == (
                    "c\n", "?? a\n"
                ))
        }
    }

    @Test func aMergeIsCommittedWholeOrNotAtAll() async throws {
        try await run { box, project in
            try await box.client.trustProject(project)
            try await git(box, "commit", "--allow-empty", "-m", "First")
            try await git(box, "switch", "-c", "side")
            for name in ["a", "b"] { try box.write(name, to: "app/\(name)") }
            try await box.client.gitCommit("Side", in: project)
            try await git(box, "switch", "main")
            try await git(box, "merge", "--no-ff", "--no-commit", "side")
            #expect(
                try await refusal { try await box.client.gitCommit("Half", paths: ["a"], in: project) }.reason.contains(
                    "merge"))
            try await box.client.gitCommit("Merge", in: project)
            #expect(
                try await (git(box, "rev-list", "--count", "--merges", "HEAD"), git(box, "status", "--porcelain")) == (
                    "1\n", ""
                ))
        }
    }
}
