import Foundation
import HostSystem
import ILSShared
import Testing

@testable import ILSScreens

struct ServerScreenTests {
    @Test func statusIsPolledAndALostServerIsFoundAgain() async throws {
        try await Phone.run { phone in
            let connection = try phone.workspace.connection
            try await phone.wait { phone.pauses.withLock { $0.contains(.seconds(30)) } }
            try await phone.box.stop()
            try await phone.wait { connection.indicator.label == "Not connected" }
            try await phone.wait { phone.pauses.withLock { $0.contains(.seconds(4)) && $0.contains(.seconds(16)) } }
            try await phone.box.start()
            try await phone.wait { connection.state == .online }
        }
    }

    @Test func changingTheServerIsConfirmedAndCarriesNothingOver() async throws {
        try await Sandbox.run { second in
            try await Phone.run { phone in
                _ = try await phone.startSession()
                try await phone.pair(with: second)
                #expect(try phone.workspace.recent.items.isEmpty && phone.workspace.navigation.path.isEmpty)

                let settings = SettingsModel(in: try phone.workspace)
                settings.ask(.activate(try #require(settings.otherServers.first)))
                #expect(settings.isConfirming && phone.app.servers.active?.address == second.client.address)
                settings.confirm()
                try await phone.relaunch()
                #expect(phone.app.servers.all.map(\.address) == [phone.box.client.address, second.client.address])
                try await phone.wait { try phone.workspace.recent.items.count == 1 }

                let tokens = phone.secrets.values.withLock { Array($0.values) }
                let saved = try #require(phone.box.read("phone/data/servers.json"))
                #expect(tokens.count == 2 && !tokens.contains(where: saved.contains))
                for _ in 1...2 {
                    let settings = SettingsModel(in: try phone.workspace)
                    settings.ask(.forget(settings.connection.server))
                    settings.confirm()
                }
                #expect(phone.app.workspace == nil && phone.secrets.values.withLock { $0.isEmpty })
            }
        }
    }

    @Test func aWorkspaceThatWasLeftIsFreedAndALateSaveClosesNoOtherSheet() async throws {
        try await Phone.run { phone in
            let late = SessionFormModel(sessionID: nil, folder: phone.box.project, in: try phone.workspace)
            try phone.workspace.navigation.present(.newSkill)
            await late.save(trusting: true)
            late.close()
            #expect(try phone.workspace.navigation.sheet == .newSkill && phone.workspace.recent.items.count == 1)

            // One that no view has run, so that only the models can hold it.
            try phone.app.add(phone.workspace.connection.server, token: phone.box.client.token ?? "")
            let isFreed = { [weak left = try phone.workspace] in left == nil }
            try await phone.workspace.mcpForm(for: nil).save()
            #expect(try phone.workspace.mcpForm(for: nil).nameProblem == "Give the server a name.")
            try phone.app.add(phone.workspace.connection.server, token: phone.box.client.token ?? "")
            try await phone.wait { isFreed() }
        }
    }

    @Test func aRevokedPhoneIsOfferedPairingAndALinkAloneNeverPairs() async throws {
        try await Phone.run { phone in
            let addresses = AddressesModel(in: try phone.workspace)
            addresses.newAddress = "http://localhost:\(try #require(phone.box.client.address.port))"
            await addresses.add()
            let before = try phone.workspace.connection.server.addresses
            #expect(addresses.problem == nil)
            let devices = DevicesModel(in: try phone.workspace)
            await devices.refresh()
            devices.askToRevoke(try #require(devices.devices.first { $0.title == "Test phone (this one)" }))
            try await phone.workspace.confirmation.confirm()
            #expect(try phone.workspace.connection.state == .unpaired)
            try phone.workspace.actOnBanner()
            #expect(try phone.pairing.address == phone.box.client.address.absoluteString)

            let code = try await phone.link(from: phone.box).split(separator: "#")[1]
            phone.app.open(try #require(URL(string: "ils://pair?address=\(phone.box.client.address)#\(code)")))
            #expect(try await phone.box.client.devices().total == 1)
            try await phone.pairing.pair()
            try await phone.showWorkspace()
            #expect(try phone.workspace.connection.state == .online && phone.app.servers.all.count == 1)
            #expect(try phone.workspace.connection.server.addresses.entries.map(\.url) == before.entries.map(\.url))
        }
    }

    @Test func aCancelledPairingChangesNothing() async throws {
        try await Phone.run { phone in
            let workspace = try phone.workspace
            phone.app.addServer()
            let pairing = try phone.pairing
            pairing.address = try await phone.link(from: phone.box)
            phone.app.extraPairing = nil
            await pairing.pair()
            #expect(phone.app.workspace === workspace)
            #expect(try await phone.box.client.devices().total == 2)
        }
    }
}
