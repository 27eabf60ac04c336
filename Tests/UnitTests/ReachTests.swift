import Cryptography
import Foundation
import HTTPServer
import HostSystem
import ILSAccess
import ILSCore
import ILSMachine
import ILSShared
import Testing

@testable import ILSGate

struct ReachTests {
    @Test func theCertificateIsRenewedUnaskedAndAFailureLeavesTheOldOneInUse() async throws {
        try await withScratchFolder { home in
            let clock = ManualTime()
            try await withScriptedServices(in: home, clock: clock) { services in
                let (remote, used) = (services.access.remote, Locked<[(chain: String, key: String)]>([]))
                let server = ListenerService.Server(
                    listen: { _ in }, useCertificate: { chain, key in used.withLock { $0.append((chain, key)) } },
                    rememberLAN: nil)
                try await remote.start(
                    server, at: Listener(host: "10.0.0.2", port: 1, encryption: .ownCertificate), withTunnel: false)

                #expect(await clock.hasSleeper(for: .seconds(5)))
                clock.advance(by: .seconds(61 * 86400))
                #expect(await waitUntil(within: .seconds(20)) { used.withLock { $0.count == 2 } })
                let (old, new) = used.withLock { ($0[0], $0[$0.count - 1]) }
                #expect(try Certificate(pem: old.chain).expiry > clock.now && old.key == new.key)
                #expect(try Certificate(pem: new.chain).expiry > clock.now + 89 * 86400)

                Files.discard("\(home)/.ils/certificates")
                #expect(await clock.hasSleeper(for: .seconds(5)))
                clock.advance(by: .seconds(61 * 86400))
                #expect(
                    await waitUntil(within: .seconds(20)) {
                        (try? await remote.status().lan?.problem?.contains("is gone")) == true
                    })
                #expect(used.withLock { $0.count } == 2)
            }
        }
    }

    @Test func aSignedAddressWorksForAMinute() {
        let clock = ManualTime()
        let (urls, device) = (
            SignedURLs(clock: clock), Device(id: "a", name: "b", createdAt: clock.now, lastSeenAt: nil)
        )
        let request = HTTPRequest(
            method: "GET", path: "/p", query: ["signature": urls.signature(path: "/p", query: [:], for: device)])
        clock.advance(by: .seconds(58))
        #expect(urls.deviceID(for: request) == "a")
        clock.advance(by: .seconds(3))
        #expect(urls.deviceID(for: request) == nil)
    }

    @Test func aMacsOpenDialogIsReportedWithoutWaitingForItAndSoIsItsFirewall() async throws {
        try await withScratchFolder { home in
            let script =
                #"[ "$1" = --getglobalstate ] && echo 'Firewall is enabled. (State = 1)' || echo "Incoming connection to $2 is blocked.""#
            try Files.replace("\(home)/firewall", with: Array("#!/bin/sh\n\(script)\n".utf8))
            chmod("\(home)/firewall", 0o700)
            let (dialog, asked) = (DispatchSemaphore(value: 0), Locked(0))
            let permissions = MacPermissions(home: home, firewall: "\(home)/firewall", patience: .milliseconds(50)) {
                path in
                guard path.hasSuffix("/Documents") else { return }
                if asked.withLock({
                    $0 += 1
                    return $0
                }) == 1 {
                    dialog.wait()
                }
                throw SystemError("list", code: EPERM)
            }
            for _ in 0..<2 {
                #expect(
                    await permissions.checks(listensOnNetwork: false).map(\.detail) == [
                        "macOS is asking whether ILS may open Documents."
                    ])
            }
            #expect(asked.withLock { $0 } <= 1)
            dialog.signal()
            let expected = ["macOS keeps ILS out of Documents.", "It blocks connections to ILS."]
            #expect(
                await waitUntil(within: .seconds(20)) {
                    await permissions.checks(listensOnNetwork: true).map(\.detail) == expected
                })
        }
    }
}
