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

    @Test func linesAreQuotedAndTheMessageOutlastsARefusedCommit() async throws {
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

            chat.composer.text = "Why?"
            let quotes = review.files.flatMap(\.lines).compactMap(\.quote)
            for quote in quotes + quotes.prefix(1) { review.toggleQuote(quote) }
            #expect(chat.composer.text == "Why?\nb:1\n> b\n" && quotes.map(review.isQuoted) == [false, true])

            review.message = "Add a"
            await review.commit()
            #expect(review.problem?.contains("Tests fail") == true)
            try FileManager.default.removeItem(atPath: phone.box.project + "/.git/hooks/pre-commit")
            let reopened = ReviewModel(sessionID: chat.sessionID, in: try phone.workspace)
            await reopened.refresh()
            #expect(reopened.message == "Add a")
            try phone.box.write("unseen\n", to: "app/a")
            await reopened.commit()
            #expect(reopened.problem?.contains("since you looked") == true)
            await reopened.refresh()
            reopened.files.last?.isIncluded = false
            await reopened.commit()
            #expect(reopened.files.map(\.id) == ["b"] && reopened.message.isEmpty && !reopened.canCommit)
        }
    }

    @Test func aWorktreeAsksForTrustFirst() async throws {
        try await Phone.run { phone in
            try await Self.makeRepository(in: phone.box)
            let sheet = SessionFormModel(sessionID: nil, folder: phone.box.project, in: try phone.workspace)
            await sheet.folder.open(phone.box.project)
            sheet.form.usesWorktree = true
            await sheet.save()
            #expect(sheet.isConfirmingTrust && sheet.trustQuestion.contains("the whole git repository"))
            await sheet.save(trusting: true)
            let chat = try await phone.showChat()
            #expect(try #require(chat.session).projectPath != phone.box.project)
        }
    }
}
