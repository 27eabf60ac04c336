import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct HostScreenTests {
    @Test func theMonitorFollowsSamplesAndFilesOpenFromTheirFolder() async throws {
        try await Phone.run { phone in
            let (workspace, monitor) = (try phone.workspace, HostModel(in: try phone.workspace))
            let chat = try await phone.startSession()
            monitor.selection.claudeOnly = true
            phone.show { await monitor.run() }
            phone.show { await monitor.runProcesses() }
            await chat.send("Hello")
            try await phone.wait { monitor.gauges.first?.columns.count { $0.share != nil } ?? 0 >= 2 }
            try await phone.wait { monitor.processes.contains { $0.isClaude && $0.sessionId == chat.sessionID } }

            try phone.box.write("one\r\ntwo\r\n", to: "app/notes.txt")
            try phone.box.write("{}", to: "app/.credentials.json")
            let folder = FilesModel(path: phone.box.project, in: workspace)
            await folder.refresh()
            #expect(folder.entries.map(folder.screen) == [.file("\(phone.box.project)/notes.txt"), nil])
            let file = FileModel<Data>(path: "~/app/notes.txt", in: workspace) { try? Data(contentsOf: $0) }
            await file.load()
            await file.fetch()
            #expect(file.pieces.map(\.text) == ["one\ntwo"])
            #expect(try Data(contentsOf: #require(file.download)) == Data("one\r\ntwo\r\n".utf8))
            let kept = try #require(file.download)
            await #expect(throws: ILSError.self) { try await phone.box.client.downloadFile("~/missing", to: kept) }
            #expect(try Data(contentsOf: kept) == Data("one\r\ntwo\r\n".utf8))
            let closed = FilesModel(path: "/etc", in: workspace)
            await closed.refresh()
            #expect(closed.state == .failed("This is outside the home and project folders."))

            try await phone.box.stop()
            try await phone.wait { !monitor.isLive && monitor.state == .loaded }
        }
    }

    @Test func theChecklistLeadsToATunnelWhoseCodePairs() async throws {
        let mock = URL(filePath: #filePath).appending(path: "../../../../Tools/sandbox/cloudflared.py").standardized
        let useMock = { (box: Sandbox) in box.environment["ILS_CLOUDFLARED"] = mock.path }
        try await Phone.run(before: useMock) { phone in
            let (ready, remote) = (
                RemoteSetupModel(in: try phone.workspace), RemoteAccessModel(in: try phone.workspace)
            )
            phone.show { await ready.run() }
            try await phone.wait { ready.list?.headline == "4 things to do" }
            await ready.act(on: try #require(ready.list?.items.first))
            #expect(try phone.workspace.navigation.path.last == .host(.remoteAccess))

            phone.show { await remote.run() }
            let mistyped = Data(#"{"t": "no id"}"#.utf8).base64EncodedString()
            remote.token = mistyped
            await remote.sendToken()
            #expect(remote.token == mistyped && remote.tunnel.trouble == RemotePhrase.invalidToken)
            await remote.startTunnel()
            try await phone.wait { remote.code?.link == "https://mock-2.trycloudflare.com" }
            await remote.showCode(for: try #require(remote.addresses.first), pairs: true)
            let code = try #require(remote.code?.link.split(separator: "#").last)
            _ = try await phone.box.client.pair(code: String(code), deviceName: "Scanner")

            await ready.act(on: try #require(ready.list?.items.first { $0.id == .hook }))
            #expect(ready.list?.items.filter(\.isDone).map(\.id) == [.reach, .hook])
            await ready.sendTest()
            #expect(ready.testResults.map(\.tone) == [.warning])
        }
    }

    @Test func anotherServerAtASavedAddressIsNotTakenForThisOne() async throws {
        try await Sandbox.run { box in
            var saved = try #require(await box.client.addresses().first)
            #expect(try await box.client.isSameServer(at: saved, pin: nil))
            try await Sandbox.run { other in
                saved.url = other.client.address.absoluteString
                let isSame = try await box.client.isSameServer(at: saved, pin: nil)
                #expect(!isSame)
            }
        }
    }
}
