import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

let tinyPNG =
    Data(
        base64Encoded:
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")
    ?? Data()

struct WritingTests {
    @Test func attachmentsOutliveACrashReachTheModelAndStayInTheirFolder() async throws {
        try await Sandbox.run { box in
            let (session, _) = try await box.sessionInMidReply()
            let files = [
                MessageAttachment(name: "photo.jpg", mediaType: "image/jpeg", data: tinyPNG),
                .init(name: "../../my \"notes\"#1.txt", data: Data("WALRUS".utf8)),
                .init(name: "big.bin", data: Data(count: 5 << 20)),
            ]
            let id = UUID()
            let receipt = try await box.client.send("", to: session.id, attachments: files, messageId: id)
            try await box.restart(SIGINT)
            let picture = BlockAddress(sessionId: session.id, messageId: receipt.messageId, block: 0)
            #expect(try await box.client.content(at: picture) == tinyPNG)

            let follower = try await box.follow(session)
            try await box.client.send("", to: session.id, attachments: files, messageId: id)
            try await follower.next("done")
            #expect(try await box.model.lastContext().matches(of: /"image\/png"|WALRUS/).count == 2)
            let message = try #require(
                await box.client.messages(in: session.id).items.first { $0.id == receipt.messageId })
            #expect(AttachedFiles(in: message.content).names == ["my _notes__1.txt", "big.bin"])
            try await eventually { Files.names(below: "\(box.home)/.ils/attachments").count == 2 ? true : nil }
            #expect(try await box.client.content(at: picture) == tinyPNG)
            let tooMany = Array(repeating: files[0], count: 11)
            #expect(
                try await refusal { try await box.client.send("x", to: session.id, attachments: tooMany) }.code
                    == .tooLarge)
        }
    }

    @Test func commandsSkillsAndFilesComeFromTheSessionsOwnProcess() async throws {
        try await Sandbox.run { box in
            try box.write("---\ndescription: Says hi\n---\nHi", to: ".claude/skills/greet/SKILL.md")
            try box.write("", to: "app/src/user store.py")
            let session = try await box.newSession()
            let commands = try await box.client.commands(in: session.id)
            #expect(
                commands.first { $0.name == "compact" }?.isBuiltIn == true
                    && commands.first { $0.name == "greet" }?.isBuiltIn == false)
            try await eventually {
                try await box.client.files(matching: "ustore", in: session.id).first == "src/user store.py" ? true : nil
            }
            #expect(try await box.client.files(matching: "", in: session.id) == ["src/"])
        }
    }

    @Test func aNewSessionGetsATitleAndKnowsItsContextUntilThatIsCleared() async throws {
        try await Sandbox.run(["(title)": [.reply(.text(#"{"title":"A made title"}"#))]]) { box in
            let (session, named) = try await (
                box.newSession(), box.client.createSession(name: "Mine", path: box.project)
            )
            let result = try await box.turn("Please look into the failing build", in: session).results[0]
            try await box.turn("Please look into the failing build", in: named)
            #expect(result.context?.tokens == 1000 && result.context?.window ?? 0 >= 200_000)
            try await eventually { try await box.client.session(session.id).name == "A made title" ? true : nil }
            try await box.restart()
            #expect(try await box.client.session(session.id).context == result.context)
            try await box.turn("/clear", in: session)
            #expect(try await box.client.session(session.id).context == nil)
            #expect(try await box.listed(2).map(\.title) == ["A made title", "Mine"])
        }
    }

    @Test func claudeOpensAnAttachedFileWithoutAsking() async throws {
        let id = UUID()
        let path = "../.ils/attachments/\(id.uuidString.lowercased())/0/big.log"
        try await Sandbox.run(["Open": [.reply(.tool("Read", ["file_path": .string(path), "limit": .number(1)]))]]) {
            box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            let log = Data(String(repeating: "WALRUS\n", count: 100_000).utf8)
            try await box.client.send(
                "Open it", to: session.id, attachments: [.init(name: "big.log", data: log)], messageId: id)
            try await follower.next("done")
            #expect(follower.events.toolResults.map { $0.content.contains("WALRUS") } == [true])
        }
    }
}
