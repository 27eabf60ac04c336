import Foundation
import HostSystem
import ILSPresentation
import ILSShared
import Testing

@testable import ILSKit
@testable import ILSScreens

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// These listen on every network, so they run only where there is none, as under `scripts/isolate`.
@Suite(.enabled(if: Network.ownAddresses().isEmpty && Files.exists("/proc/self/ns/net")))
struct PinScreenTests {
    /// Stands in for Apple's TLS. curl compares the real server's key with the pin, and the request then goes in plain
    /// HTTP.
    @Sendable private static func check(_ request: URLRequest, pin: String) async throws -> URLRequest {
        let hash = pin.replacing("-", with: "+").replacing("_", with: "/") + "="
        let probe = [
            "--insecure", "--pinnedpubkey", "sha256//\(hash)",
            "https://127.0.0.1:\(request.url?.port ?? 0)/certificate.pem",
        ]
        let curl = Command(path: "/usr/bin/curl", arguments: probe, environment: [:], directory: "/")
        if try await curl.run(timeout: .seconds(20)).exit.status == 90 { throw ILSError.keyChanged }
        var plain = request
        plain.url = URL(string: request.url?.absoluteString.replacing(/^https/, with: "http") ?? "")
        return plain
    }

    @Test func theAppPinsTheKeyFromTheLinkAndStopsWhenItChanges() async throws {
        try await Transport.$pinChecker.withValue(Self.check) {
            try await Phone.run(isPaired: false) { phone in
                @MainActor func link(pin: String? = nil) async throws -> String {
                    let lan = try await phone.box.client.updateRemoteAccess(.init(lan: true)).lan
                    return try await phone.link(from: phone.box).replacing("http:", with: "https:")
                        .replacing("#", with: "?pin=\(try #require(pin ?? lan?.pin))#")
                }
                @MainActor func scan(_ link: String) async throws {
                    let pairing = try phone.pairing
                    pairing.isScanning = true
                    pairing.scanned(link)
                    await pairing.pair()
                }
                try await scan(link(pin: String(repeating: "A", count: 43)))
                #expect(try phone.pairing.problem == ILSError.keyChanged.errorDescription)
                #expect(try await phone.box.client.devices().total == 1)

                try await scan(link())
                try await phone.box.restart()
                try await phone.relaunch()
                let paired = try phone.workspace.connection.server.id
                #expect(try phone.workspace.connection.state == .online)

                try await phone.box.stop()
                Files.discard("\(phone.box.home)/.ils/certificates")
                try await phone.box.start()
                try await phone.relaunch()
                let connection = try phone.workspace.connection
                #expect(connection.state == .offline && connection.banner?.action == "Pair" && connection.needsPairing)

                phone.app.pairAgain(with: connection.server)
                try await scan(link())
                try await phone.showWorkspace()
                #expect(try phone.workspace.connection.state == .online && phone.app.servers.all.map(\.id) == [paired])

                let remote = RemoteAccessModel(in: try phone.workspace)
                await remote.refresh()
                #expect(remote.offer(of: .network).isOn && remote.fingerprint?.count == 95)
            }
        }
    }

    @Test func aServerThatMovedToHTTPSLosesItsPlainAddressAndNoListReplacesThePin() throws {
        let (plain, secure) = (
            try #require(URL(string: "http://10.0.0.2:9090")), try #require(URL(string: "https://10.0.0.2:9090"))
        )
        var book = AddressBook(pairedAt: plain)
        let listed = [ReachableAddress(url: secure.absoluteString, kind: .lan, pin: "first")]
        #expect(book.hasPlainTwin(in: listed))
        book.learn(listed + [ReachableAddress(url: "https://ils.example.com", kind: .configured)])
        #expect(book.entries.map { book.pin(for: $0.url) } == ["first", nil])
        book.learn([ReachableAddress(url: secure.absoluteString, kind: .lan, pin: "second")])
        #expect(book.entries.map(\.url) == [secure] && book.pin(for: secure) == "first")
    }
}
