import Foundation
import ILSPush
import ILSShared
import Testing

@testable import ILSScreens

/// A request that `Tools/sandbox/apns.py` has had.
struct APNsRequest: Decodable {
    let status: Int
    let headers: [String: String]
    let body: String

    var aps: JSONValue? { (try? JSONDecoder().decode(JSONValue.self, from: Data(body.utf8)))?["aps"] }
    var sealed: SealedPush? {
        ((try? JSONSerialization.jsonObject(with: Data(body.utf8))) as? [String: Any]).flatMap {
            SealedPush(userInfo: $0)
        }
    }
}

extension Sandbox {
    static let pushKeyFile = "apns/AuthKey_KEY4567890.p8"

    func startAPNs() async throws {
        let address = try await startMock("apns", in: "apns")
        (environment["ILS_APNS_URL"], environment["ILS_APNS_SANDBOX_URL"]) = (
            address + "/production", address + "/sandbox"
        )
    }

    func pushes(_ type: String = "alert") -> [APNsRequest] {
        (read("apns/requests.jsonl") ?? "").split(separator: "\n")
            .compactMap { try? JSONDecoder().decode(APNsRequest.self, from: Data($0.utf8)) }.filter {
                $0.headers["apns-push-type"] == type
            }
    }
}

/// Stands in for iOS's notification centre and ActivityKit.
@MainActor
final class PushSystemMock: PushSystem {
    let shared = SharedStore(Phone.Secrets())
    var bundleID = "com.example.ils"
    var provisioningProfile: Data? = Data("<key>aps-environment</key><string>development</string>".utf8)
    var showing: [String: SealedPush] = [:]
    private(set) var reports: [String] = []
    private(set) var activity: WorkSummary?
    weak var phone: Phone?

    func register() async -> Bool {
        await phone?.app.push.note(token: Data(repeating: 0xAB, count: 32))
        return true
    }

    func delivered() -> [String: SealedPush] { showing }
    func remove(_ ids: [String]) { for id in ids { showing[id] = nil } }
    func report(_ title: String, _ body: String) { reports.append("\(title). \(body)") }
    func reloadWidgets() {}

    func show(_ work: WorkSummary, of serverID: String, named name: String) async {
        activity = work.isBusy ? work : nil
        if work.isBusy { await phone?.app.push.note(activityToken: Data(repeating: 0xCD, count: 80), of: serverID) }
    }
}

extension Phone {
    /// The build with push, registered with a server that has the key.
    nonisolated static func runWithPush(
        _ script: Script = [:], _ test: @MainActor @Sendable (Phone, PushSystemMock) async throws -> Void
    ) async throws {
        try await run(script) { box in
            try await box.startAPNs()
            try await box.ils("push", "setup", Sandbox.pushKeyFile, "team567890")
        } _: { phone in
            let system = PushSystemMock()
            (system.phone, phone.pushSystem) = (phone, system)
            try await phone.relaunch()
            try await phone.wait {
                try phone.workspace.pushRegistration != nil && system.shared.glance.updatedAt != nil
            }
            try await test(phone, system)
        }
    }

    /// Waits for the alert with this title, and shows it as the extension would.
    func receive(_ title: String, after count: Int = 0) async throws -> (sealed: SealedPush, content: PushContent) {
        let system = try #require(pushSystem)
        let find = { [box] in
            box.pushes().dropFirst(count).filter { $0.status == 200 }.compactMap(\.sealed).first {
                system.shared.open($0)?.title.hasPrefix(title) == true
            }
        }
        try await wait { find() != nil }
        let sealed = try #require(find())
        system.showing[sealed.sealed.base64EncodedString()] = sealed
        return (sealed, system.shared.receive(sealed))
    }
}
