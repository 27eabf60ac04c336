import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct RetentionTests {
    /// Ages the transcripts and has the real CLI clear them out.
    private func letThemExpire(in box: Sandbox) async throws {
        let projects = "\(box.home)/.claude/projects"
        let old = Files.names(below: projects).map { "\(projects)/\($0)" }
        for path in old {
            try FileManager.default.setAttributes([.modificationDate: Date() - 40 * 86400], ofItemAtPath: path)
        }
        try? FileManager.default.removeItem(atPath: "\(box.home)/.claude/.last-cleanup")
        let cli = try await box.startPrintingClaude()
        try await eventually { old.filter { $0.hasSuffix(".jsonl") }.allSatisfy { Files.info($0) == nil } ? true : nil }
        await cli.stop()
    }

    @Test func ownAndPinnedSessionsOutliveTheCleanUpAndGoOn() async throws {
        try await Sandbox.run { box in
            let own = try await box.newSession()
            try await box.turn("Remember the walrus", in: own)
            let (pinned, other) = try (HandMadeSession(in: box), HandMadeSession(in: box))
            for session in [pinned, other] { try session.prompt("From the terminal") }
            try pinned.subagent(in: box, file: "%/subagents/agent-1").prompt("Side work")
            try await box.client.setPinned(true, session: pinned.id)
            try await box.listed(3)
            try await box.hits(1, for: "walrus")
            try await box.stop()
            try await letThemExpire(in: box)
            try await box.start()

            #expect(try await Set(box.listed(2).map(\.id)) == [own.id, pinned.id])
            #expect(
                try await box.client.messages(in: pinned.id, subagent: "agent-1").items.map(\.content) == ["Side work"])
            try await box.turn("And now?", in: own)
            #expect(try await box.model.lastPrompts().contains("Remember the walrus"))
            #expect(try await box.texts(of: own) == ["Remember the walrus", hello, "And now?", hello])
            try await box.client.setPinned(false, session: pinned.id)
            #expect(try await box.texts(of: pinned) == ["From the terminal"])
        }
    }

    @Test func aSettingKeepsAllAndGivesBackWhatIsStillThere() async throws {
        try await Sandbox.run { box in
            let sessions = try (0..<2).map { _ in try HandMadeSession(in: box) }
            try sessions[0].prompt("Before")
            try await box.client.updatePreferences(Preferences(keepAllTranscripts: true))
            try await box.restart()
            try sessions[1].prompt("After")
            let kept = { Files.names(below: "\(box.home)/.ils/kept").filter { $0.hasSuffix(".jsonl") }.count }
            try await eventually { kept() == 2 ? true : nil }
            unlink(sessions[0].path)
            try await box.client.updatePreferences(Preferences(keepAllTranscripts: false))
            try await eventually { kept() == 1 ? true : nil }
            for (session, text) in zip(sessions, ["Before", "After"]) {
                #expect(try await box.texts(of: session) == [text])
            }
        }
    }

    @Test(.enabled(if: Files.isFolder("/dev/shm"))) func onAnotherFileSystemACopyFollowsItsSource() async throws {
        let elsewhere = "/dev/shm/ils-\(UUID())"
        defer { try? FileManager.default.removeItem(atPath: elsewhere) }
        try await Sandbox.run { box in
            box.environment["ILS_HOME"] = elsewhere
        } _: { box in
            let session = try HandMadeSession(in: box)
            try session.prompt("One")
            try await box.client.setPinned(true, session: session.id)
            try session.prompt("Two")
            let copy = session.path.replacing("\(box.home)/.claude/projects", with: "\(elsewhere)/kept")
            try await eventually { try Files.bytes(of: copy) == Files.bytes(of: session.path) ? true : nil }
            #expect(Files.info(copy)?.device != Files.info(session.path)?.device)
            unlink(session.path)
            try await box.client.trustFolder(box.project)
            try await box.turn("Three", in: box.client.adoptSession(session.id))
            #expect(try await box.texts(of: session).filter { $0 != hello } == ["One", "Two", "Three"])
        }
    }

    @Test func earlierTurnsStayWhenATranscriptIsDeletedUnderALiveProcess() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.turn("Early walrus", in: session)
            let fork = try await box.client.forkSession(session.id)
            let name = try #require(Files.names(below: "\(box.home)/.ils/kept").first { $0.hasSuffix(".jsonl") })
            unlink("\(box.home)/.claude/projects/\(name)")
            try await box.turn("Later", in: session)
            try await eventually {
                try await box.texts(of: session) == ["Early walrus", hello, "Later", hello] ? true : nil
            }
            try await eventually { try await box.texts(of: fork) == ["Early walrus", hello] ? true : nil }
            try await box.hits(1, for: "walrus")
            #expect(try await box.client.sessions().items.map(\.id).sorted() == [session.id, fork.id].sorted())
        }
    }

    @Test func aCopyThatAnEarlierReleaseSetAsideIsReadAgain() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            try session.prompt("Early")
            try await box.client.setPinned(true, session: session.id)
            try await box.stop()
            let copy = session.path.replacing(".claude/projects", with: ".ils/kept")
            try #require(rename(copy, copy + ".1700000000000000000.old") == 0 && unlink(session.path) == 0)
            try session.prompt("Later")
            try await box.start()
            try await eventually { try await box.texts(of: session) == ["Early", "Later"] ? true : nil }
            try await box.hits(1, for: "early")
        }
    }
}
