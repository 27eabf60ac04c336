import Foundation
import HostSystem
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct ReviewScreenTests {
    private static func makeRepository(in box: Sandbox) async throws {
        try box.write("[user]\nname = Test\nemail = test@example.com\n", to: ".gitconfig")
        for name in ["a", "b"] { try box.write("\(name)\n", to: "app/\(name)") }
        for arguments in [["init"], ["commit", "--allow-empty", "--message=First"]] {
            let (_, exit) = try await box.command("/usr/bin/git", arguments, in: box.project).run(timeout: .seconds(10))
            try #require(exit.status == 0)
        }
    }

    @Test func commentsAreSentAndTheMessageOutlastsARefusedCommit() async throws {
        try await Phone.run { phone in
            try await Self.makeRepository(in: phone.box)
            try phone.box.write("#!/bin/sh\necho Tests fail; exit 1\n", to: "app/.git/hooks/pre-commit", mode: 0o700)
            let chat = try await phone.startSession()
            let review = ReviewModel(sessionID: chat.sessionID, in: try phone.workspace)
            try await phone.box.client.endTrust(#require(chat.session?.projectId))
            await review.refresh()
            #expect(review.trustQuestion?.contains("Git hook: pre-commit") == true)
            await review.trust()
            try #require(review.files.map(\.id) == ["a", "b"] && review.trustQuestion == nil)

            let file = review.files[1]
            review.comments.select(try #require(file.lines.first).line, of: file)
            review.comments.text = "Why?"
            review.commit.message = "Add a"
            await review.makeCommit()
            #expect(review.commit.problem?.contains("Tests fail") == true)
            try FileManager.default.removeItem(atPath: phone.box.project + "/.git/hooks/pre-commit")
            let reopened = ReviewModel(sessionID: chat.sessionID, in: try phone.workspace)
            await reopened.refresh()
            #expect(reopened.commit.message == "Add a" && reopened.comments.text == "Why?")
            try phone.box.write("unseen\n", to: "app/a")
            await reopened.makeCommit()
            #expect(reopened.commit.problem?.contains("since you looked") == true)
            await reopened.refresh()
            reopened.files.last?.isIncluded = false
            await reopened.makeCommit()
            #expect(reopened.files.map(\.id) == ["b"] && reopened.commit.message.isEmpty && !reopened.canCommit)

            await reopened.comments.save()
            #expect(reopened.comments.comments(under: file.lines[0].line, of: file).map(\.place) == ["b:1"])
            await reopened.comments.send()
            try await phone.wait { chat.texts.first?.hasSuffix("b:1\n```\n+b\n```\nWhy?") == true }
            #expect(try await phone.box.client.comments(in: chat.sessionID).isEmpty)
        }
    }

    @Test func aWorktreeAsksForTrustAndIsReviewedCheckedMergedAndRemoved() async throws {
        try await Phone.run(["Write": [.reply(.tool("Write", ["file_path": "new", "content": "one\n"]))]]) {
            phone in
            try await Self.makeRepository(in: phone.box)
            let sheet = SessionFormModel(sessionID: nil, folder: phone.box.project, in: try phone.workspace)
            await sheet.folder.open(phone.box.project)
            (sheet.form.usesWorktree, sheet.form.branch, sheet.form.permissionMode) = (true, " topic ", .acceptEdits)
            await sheet.save()
            #expect(sheet.isConfirmingTrust && sheet.trustQuestion.contains("the whole git repository"))
            await sheet.save(trusting: true)
            let chat = try await phone.showChat()
            let (session, workspace) = (try #require(chat.session), try phone.workspace)
            for try await _ in phone.box.client.chat("Write", in: session.id) {}
            try await phone.wait {
                chat.rows.contains {
                    if case .changes(let changes, _) = $0.content { changes.summary == "1 file, +1" } else { false }
                }
            }

            let review = ReviewModel(sessionID: session.id, query: ChangeQuery(since: .turn), in: workspace)
            await review.refresh()
            await review.markSeen()
            #expect(try await phone.box.client.changes(ChangeQuery(since: .seen), in: session.id).files.isEmpty)
            try Files.put(Array("mine\n".utf8), at: session.projectPath + "/new")
            review.undo()
            guard case .undo(let target, _) = workspace.navigation.sheet else { throw CancellationError() }
            let undo = UndoModel(target, sessionID: session.id, in: workspace)
            await undo.load()
            #expect(undo.entries.map(\.hasChangedSince) == [true] && !undo.canUndo)
            undo.toggle(undo.entries[0])
            await undo.undo()
            #expect(!Files.exists(session.projectPath + "/new") && phone.app.toasts.current?.canUndo == true)
            try await phone.box.client.undoRewind(in: session.id)
            try await phone.box.client.commit("Add", in: session.id)

            let commands = ProjectCommandsModel(projectID: try #require(session.projectId), in: workspace)
            await commands.load()
            commands.form.command = "grep mine new"
            await commands.save()
            let ship = ShipModel(sessionID: session.id, in: workspace)
            phone.show { await ship.run() }
            await ship.check.start()
            try await phone.wait { chat.session?.runBadge?.text == "Check passed" && ship.branch.value != nil }
            #expect(
                ship.branch.value?.branch == "topic" && ship.branch.value?.actions == [.merge, .removeKeepingBranch])
            await ship.perform(.merge)
            await workspace.confirmation.confirm()
            #expect(phone.box.read("app/new") == "mine\n" && ship.branch.value?.actions == [.remove])
            await workspace.actions.perform(.archive, on: session)
            await workspace.confirmation.confirm()
            #expect(!Files.exists(session.projectPath))
        }
    }
}
