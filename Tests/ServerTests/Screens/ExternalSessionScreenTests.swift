import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct ExternalSessionScreenTests {
    @Test func takingOverAsksAgainIfATurnHasBegunMeanwhile() async throws {
        try await Phone.run { phone in try await ExternalSessionScreenTests.takeOver(on: phone, of: phone.box) }
    }

    private static func takeOver(on phone: Phone, of box: Sandbox) async throws {
        try await ExternalTerminal.run("claude", in: box) { external in
            try await external.type("Before")
            let listed = try await box.listed(1)[0]
            try await eventually {
                try await (box.texts(of: listed), box.status(of: listed)) == (["Before", hello], .idle) ? true : nil
            }
            // As a list would have it from before the terminal was opened.
            var stale = listed
            stale.isLive = nil
            let actions = try await phone.workspace.actions
            await actions.continueHere(stale)
            #expect(await actions.question?.wording.message.hasPrefix("End Claude Code in that terminal") == true)

            try await external.type("Hold on")
            try await eventually { try await box.status(of: listed) == .running ? true : nil }
            await actions.confirm()
            #expect(await actions.question?.wording.message.contains("middle of a turn") == true)
            #expect(try await box.client.session(listed.id).isLive == true)

            await actions.confirm()
            let taken = try await box.client.session(listed.id)
            #expect(taken.source == .ils && taken.isLive == nil)
            #expect(await !actions.isAsking)
        }
    }
}
