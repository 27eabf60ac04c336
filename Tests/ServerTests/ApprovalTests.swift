import Foundation
import ILSKit
import ILSShared
import Testing

struct ApprovalTests {
    @Test func allowRunsTheToolAndDenyGivesClaudeTheReason() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let denied = try await box.turn("Touch", in: session, answering: .init(.deny, reason: "Not on Fridays"))
            #expect(denied.statuses == [.running, .waiting, .running, .idle])
            #expect(try await box.model.lastContext().contains("Not on Fridays"))
            #expect(
                try await box.turn("Touch", in: session, answering: .init(.deny)).toolResults.map(\.content) == [
                    "The user denied this."
                ])
            #expect(box.read("app/made") == nil)
            try await box.turn("Touch", in: session)
            #expect(box.read("app/made") == "x")
        }
    }

    @Test func alwaysAllowGoesIntoTheFoldersSettings() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let asked = try await box.turn("Touch", in: session, answering: .init(.allowAlways)).permissions
            #expect(asked.first?.alwaysAllows?.first?.hasPrefix("Bash: python3") == true)
            #expect(box.read("app/.claude/settings.local.json")?.contains("python3") == true)
            #expect(try await box.turn("Touch", in: box.newSession()).permissions.isEmpty)
        }
    }

    @Test func allowingAllEditsChangesTheSessionsMode() async throws {
        try await Sandbox.run(["Write": [.reply(.tool("Write", ["file_path": "note", "content": "hi"]))]]) { box in
            let session = try await box.newSession()
            try await box.turn("Write", in: session, answering: .init(.allowAlways))
            #expect(box.read("app/note") == "hi")
            #expect(try await box.client.session(session.id).permissionMode == .acceptEdits)
        }
    }

    @Test func answersToAQuestionReachClaude() async throws {
        let options: [JSONValue] = [["label": "Red", "description": "r"], ["label": "Blue", "description": "b"]]
        let question: JSONValue = [
            "question": "Which?", "header": "Colour", "multiSelect": true, "options": .array(options),
        ]
        try await Sandbox.run(["Ask": [.reply(.tool("AskUserQuestion", ["questions": .array([question])]))]]) { box in
            let answer = PermissionAnswer(.allow, answers: ["Which?": "Blue, Teal"])
            let events = try await box.turn("Ask", in: box.newSession(), answering: answer)
            #expect(events.toolResults.first?.content.contains("Blue, Teal") == true)
        }
    }

    @Test func severalApprovalsSurviveAReconnectAndCanBeAnsweredInAnyOrder() async throws {
        try await Sandbox.run {
            try $0.useScriptedCLI()
        } _: { box in
            let session = try await box.newSession()
            let first = try await box.follow(session)
            try await box.client.send("two approvals", to: session.id)
            try await eventually { first.events.permissions.count == 2 ? true : nil }
            first.leave()

            let second = try await box.follow(session)
            #expect(second.events.permissions.map(\.requestId) == ["first", "second"])
            let waiting = try await box.client.permissions().items
            #expect(waiting.map(\.requestId) == second.events.permissions.map(\.requestId))
            #expect(waiting.allSatisfy { $0.projectPath == box.project && $0.sessionTitle != nil })
            try await box.client.answer("second", with: PermissionAnswer(.deny))
            #expect(try await box.status(of: session) == .waiting)
            try await box.client.answer("first", with: PermissionAnswer(.allow))
            try await second.next("done")
            #expect(try await box.texts(of: session).last == "second:deny first:allow")
            #expect(try await refusal { try await box.client.answer("first", with: .init(.deny)) }.code == .conflict)
            #expect(try await refusal { try await box.client.answer("never", with: .init(.deny)) }.code == .notFound)
        }
    }

    @Test func aWithdrawnApprovalCannotBeGiven() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.client.send("Touch", to: session.id)
            let id = try await follower.nextPermission().requestId
            try await box.client.cancelTurn(in: session.id)
            try await follower.next {
                $0 == .permissionResolved(.init(requestId: id, decision: .withdrawn)) ? true : nil
            }
            #expect(try await refusal { try await box.client.answer(id, with: .init(.allow)) }.code == .conflict)
            #expect(try await box.client.permissions().items.isEmpty)
            #expect(box.read("app/made") == nil)
        }
    }

    @Test func alwaysAllowingACommandDoesNotAllowAllEdits() async throws {
        try await Sandbox.run(["Make": [.reply(.bash("touch file"))]]) { box in
            let session = try await box.newSession()
            let asked = try await box.turn("Make", in: session, answering: .init(.allowAlways)).permissions
            #expect(asked.first?.alwaysAllows?.first == "Bash: touch file * (in this folder)")
            #expect(try await box.turn("Make", in: session).permissions.isEmpty)
            #expect(try await box.client.session(session.id).permissionMode == .default)
        }
    }
}
