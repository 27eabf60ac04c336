import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct ExternalSessionTests {
    private func wait(for texts: [String], in session: Session, of box: Sandbox) async throws {
        try await eventually {
            try await (box.texts(of: session), box.status(of: session)) == (texts, .idle) ? true : nil
        }
    }

    @Test func deskPhoneDeskPhoneLosesNoTurn() async throws {
        try await Sandbox.run { box in
            var found: Session?
            try await ExternalTerminal.run("claude --permission-mode acceptEdits", in: box) { external in
                try await external.type("Terminal one")
                let session = try await box.listed(1)[0]
                try await wait(for: ["Terminal one", hello], in: session, of: box)
                #expect(try await box.client.sessions(SessionFilter(active: true)).items.map(\.isLive) == [true])
                #expect(try await refusal { try await box.client.send("No", to: session.id) }.code == .readOnly)
                #expect(try await refusal { try await box.client.adoptSession(session.id) }.code == .sessionLive)
                found = try await box.client.adoptSession(session.id, takeOver: true)
                try await eventually { try await external.screen().contains("❯") ? nil : true }
            }
            let session = try #require(found)
            #expect(session.source == .ils && session.isLive == nil && session.permissionMode == .acceptEdits)
            let start = try await box.turn("Phone one", in: session).news.first { $0.subtype == .turnStart }
            #expect(start?.permissionMode == .acceptEdits)

            let released = try await box.client.releaseSession(session.id)
            try await expectGone(box.claudePIDs()[0])
            #expect(released.source == .external)
            let follower = try await box.follow(session)
            try await ExternalTerminal.run("cd /; " + #require(released.resumeCommand), in: box) { external in
                try await external.type("Terminal two")
                try await follower.next {
                    if case .user(let part) = $0, part.content == [.text("Terminal two")] { true } else { nil }
                }
                try await wait(
                    for: ["Terminal one", hello, "Phone one", hello, "Terminal two", hello], in: session, of: box)
                try await box.client.adoptSession(session.id, takeOver: true)
            }
            try await box.turn("Phone two", in: session)
            let prompts = ["Terminal one", "Phone one", "Terminal two", "Phone two"]
            #expect(try await box.model.lastPrompts() == prompts)
            #expect(try await box.texts(of: session) == prompts.flatMap { [$0, hello] })
            try await box.listed(1)
        }
    }

    @Test func aTerminalInMidTurnShowsAsWorkingAndAForkLeavesItAlone() async throws {
        try await Sandbox.run { box in
            try await ExternalTerminal.run("claude --permission-mode plan", in: box) { external in
                try await external.type("Before")
                let session = try await box.listed(1)[0]
                try await wait(for: ["Before", hello], in: session, of: box)
                let fork = try await box.client.forkSession(session.id)
                let follower = try await box.follow(session)
                try await external.type("Hold on")
                try await follower.next {
                    if case .state(let state) = $0, state.status == .running { state.isLive } else { nil }
                }
                #expect(
                    try await ExternalSessionCard(box.client.session(session.id))?.confirmation?.contains(
                        "middle of a turn")
                        == true)

                try await box.turn("Aside", in: fork)
                #expect(try await box.model.lastPrompts() == ["Before", "Aside"] && fork.permissionMode == .plan)
                try await box.model.release()
                try await wait(for: ["Before", hello, "Hold on", "First half. Second half."], in: session, of: box)
                #expect(!follower.events.contains(.done))
            }
        }
    }

    @Test func takingOverNeverEndsAProcessThatOnlyHasTheSamePid() async throws {
        try await Sandbox.run { box in
            try await box.client.trustFolder(box.project)
            let bystander = try await ChildProcess.start(box.command("/bin/sleep", ["60"]))
            let ticks = (try? Files.text(of: "/proc/\(bystander.pid)/stat"))?.split(separator: " ")[21] ?? "1"
            for start in [
                #","procStart":"1","startedAt":1000"#, #","procStart":"\#(ticks)","startedAt":1000"#,
                #","startedAt":1000"#, "",
            ] {
                let session = try HandMadeSession(in: box)
                try session.user("Old", ["permissionMode": "bypassPermissions"])
                try box.write(
                    #"{"pid":\#(bystander.pid),"sessionId":"\#(session.id)"\#(start)}"#,
                    to: ".claude/sessions/\(bystander.pid).json")
                #expect(try await box.client.adoptSession(session.id, takeOver: true).permissionMode == .default)
                #expect(ProcessIdentity(pid: bystander.pid) != nil)
            }
            await bystander.stop()
        }
    }

    @Test func followingStartsNoProcessAndGoingBackInTheTerminalResetsClients() async throws {
        try await Sandbox.run { box in
            let transcript = try HandMadeSession(in: box, folder: "/gone/it's here")
            let first = try transcript.prompt("One")
            let session = try await box.client.session(transcript.id)
            let follower = try await box.follow(session)
            for count in 1...2 {
                try transcript.reply("Block", id: "m")
                try await follower.next {
                    if case .assistant(let part) = $0, part.content.count == count { true } else { nil }
                }
            }
            transcript.leaf = first
            try transcript.reply("Instead")
            try await follower.next("reset")
            #expect(try await box.texts(of: session) == ["One", "Instead"] && !box.log.contains("claude.started"))
            #expect(ExternalSessionCard(session)?.action == nil)
            #expect(session.resumeCommand == #"cd '/gone/it'\''s here' && claude --resume \#(session.id)"#)
            #expect(
                try await refusal { try await box.client.adoptSession(session.id) }.reason.contains("no longer exists"))
        }
    }

    @Test func openingTheSessionInTheTerminalStopsOurTurnAndItsSettingsCarryOver() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession(SessionOptions(model: "sonnet", permissionMode: .acceptEdits))
            let follower = try await box.follow(session)
            try await box.client.send("Hold on", to: session.id)
            try await follower.next("streamEvent")
            let arguments = [
                "-p", "--resume=\(session.id)", "--model=haiku", "--permission-mode=dontAsk",
                "--input-format=stream-json",
                "--output-format=stream-json", "--verbose",
            ]
            let external = try await ChildProcess.start(box.command(Sandbox.realCLI, arguments, in: box.project))
            try await follower.next("done")
            try await expectGone(box.claudePIDs()[0])
            external.write(
                Array((#"{"type":"user","message":{"role":"user","content":"Resume in your terminal"}}"# + "\n").utf8))
            external.closeInput()
            try await expectGone(external.pid)

            let start = try await box.turn("Phone again", in: session).news.first { $0.subtype == .turnStart }
            #expect(start?.permissionMode == .dontAsk && start?.model?.contains("haiku") == true)
            #expect(try await box.model.lastPrompts().suffix(2) == ["Resume in your terminal", "Phone again"])
        }
    }
}
