import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct SecurityTests {
    private func code(in text: String) throws -> String { String(try #require(text.firstMatch(of: /\/pair#(\w+)/)).1) }

    @Test func thePrintedCodePairsOnceAndSecretsReachNeitherLogNorDisk() async throws {
        try await Sandbox.run { box in
            var phone = ILSClient(address: box.client.address)
            #expect(try await refusal { try await phone.sessions() }.code == .unauthorized)
            let code = try code(in: box.printed)
            phone.token = try await phone.pair(code: code.lowercased(), deviceName: "Phone").token
            #expect(try await refusal { try await phone.pair(code: code, deviceName: "Again") }.code == .unauthorized)
            #expect(try await phone.devices().items.filter { $0.isCurrent == true }.map(\.name) == ["Phone"])
            for try await _ in phone.chat("A secret prompt", in: try await box.newSession().id) {}

            try await box.stop()
            let token = try #require(phone.token)
            #expect(box.log.contains("POST /api/v1/auth/pair"))
            for secret in [token, code, "secret prompt"] { #expect(!box.log.contains(secret)) }
            for name in Files.names(below: "\(box.home)/.ils") {
                #expect(try Files.bytes(of: "\(box.home)/.ils/\(name)").position(of: Array(token.utf8)) == nil)
            }
        }
    }

    @Test func wrongGuessesAreThrottledUntilTheOwnerAsksForANewCode() async throws {
        try await Sandbox.run { box in
            let guess = { (code: String) in try await box.client.pair(code: code, deviceName: "Guess") }
            for _ in 1...5 { #expect(try await refusal { try await guess("WRONG") }.code == .unauthorized) }
            let throttled = try await refusal { try await guess(code(in: box.printed)) }
            #expect(throttled.code == .rateLimited && (1...60).contains(throttled.retryAfter ?? 0))
            #expect(try await guess(code(in: box.ils("pair"))).token.count == 68)
        }
    }

    @Test(arguments: [true, false])
    func revokingADeviceClosesItsStreams(fromTheTerminal: Bool) async throws {
        try await Sandbox.run { box in
            var lost = ILSClient(address: box.client.address, token: try await box.newToken())
            lost.pause = { _ in }
            let session = try await box.newSession()
            let (theirs, ours) = (try await Follower(of: session, with: lost), try await box.follow(session))
            let id = try #require(await lost.devices().items.first { $0.isCurrent == true }).id
            if fromTheTerminal {
                try await box.ils("devices", "revoke", id)
            } else {
                try await box.client.revokeDevice(id)
            }
            #expect(try await eventually { theirs.failure }.code == .unauthorized)
            #expect(ours.updates.filter { $0 == .connected }.count == 1 && ours.failure == nil)
        }
    }

    @Test func oneInstallationsTokenFailsOnAnother() async throws {
        try await Sandbox.run { first in
            try await Sandbox.run { second in
                let stranger = ILSClient(address: second.client.address, token: first.client.token)
                let error = try await refusal { try await stranger.sessions() }
                #expect(error.code == .unauthorized)
            }
        }
    }

    @Test func childrenGetTheUsersEnvironmentLessTheServersOwn() async throws {
        try await Sandbox.run(["Env": [.reply(.bash("env"))]]) { box in
            box.environment.merge(["PORT": "1", "ILS_SECRET": "s", "MINE": "kept"]) { $1 }
        } _: { box in
            let output = try #require(await box.turn("Env", in: box.newSession()).toolResults.first).content
            let lines = output.split(separator: "\n")
            #expect(lines.contains("MINE=kept"))
            #expect(!lines.contains { $0.hasPrefix("ILS_") || $0.hasPrefix("PORT=") })
        }
    }

    @Test func bypassingNeedsTheServersFlagEveryTime() async throws {
        try await Sandbox.run { box in
            let bypass = SessionOptions(permissionMode: .bypassPermissions)
            let plain = try await box.newSession()
            #expect(try await refusal { try await box.newSession(bypass) }.code == .forbidden)
            #expect(
                try await refusal { try await box.client.updateSession(plain.id, options: bypass) }.code == .forbidden)
            let answer = PermissionAnswer(.allow, mode: .bypassPermissions)
            #expect(try await refusal { try await box.client.answer("any", with: answer) }.code == .forbidden)

            try await box.stop()
            try await box.start("--allow-bypass")
            let session = try await box.newSession(bypass)
            // As root, the CLI itself refuses this mode, which shows just as well that the mode reached it.
            let events = try await box.turn("Touch", in: session)
            #expect(events.permissions.isEmpty)
            #expect(
                getuid() == 0 ? events.failures.first?.message.contains("root") == true : box.read("app/made") == "x")
            try await box.restart()
            #expect(try await refusal { try await box.turn("Touch", in: session) }.code == .forbidden)
        }
    }
}
