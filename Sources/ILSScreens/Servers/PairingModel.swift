import Foundation
import ILSKit
import ILSShared
import Observation

/// Onboarding: from a scanned or typed address and code to a saved server.
@MainActor @Observable
public final class PairingModel: Identifiable {
    public var address = ""
    public var code = ""
    public var deviceName: String
    public var isScanning = false
    public private(set) var isPairing = false
    public private(set) var problem: String?

    public let bySSH: SSHConnectModel
    /// Whether Connect by SSH is showing on top.
    public var isUsingSSH = false

    @ObservationIgnored private weak var app: AppModel?
    /// From a scanned or opened link. It counts only while the address is still that link's.
    @ObservationIgnored private var scannedPin: (address: URL?, pin: String?)

    init(app: AppModel) {
        self.app = app
        deviceName = app.platform.deviceName
        bySSH = SSHConnectModel(app: app)
    }

    public var canPair: Bool { !isPairing && !address.isEmpty && !chosenCode.isEmpty }

    /// Says that pairing will change the server in use.
    public var replacementNote: String? {
        guard let active = app?.servers.active, ServerAddress(address)?.url != active.address else { return nil }
        return "Pairing switches from \(active.name) to this server. You can switch back in Settings."
    }

    /// Fills in the form. The user then sees the address before pairing with it.
    public func scanned(_ text: String) {
        guard isScanning else { return }
        isScanning = false
        guard let link = ServerAddress(text), let code = link.code else {
            problem = "This is not an ILS pairing code. Run `ils pair` on your machine to show one."
            return
        }
        fill(address: link.url, code: code, pin: link.pin)
    }

    public func cameraIsUnavailable() {
        isScanning = false
        problem = "The camera is not available. Allow it in the Settings app, or type the address and code."
    }

    public func pair() async {
        guard canPair, let app else { return }
        guard let url = ServerAddress(address)?.url else {
            problem = ServerAddress.advice
            return
        }
        (isPairing, problem) = (true, nil)
        defer { isPairing = false }
        do {
            var client = ILSClient(address: url)
            client.pause = app.platform.pause
            client.pin = ServerAddress(address)?.pin ?? (scannedPin.address == url ? scannedPin.pin : nil)
            // A typed code has no pin, but a phone that was revoked still knows the key.
            if client.pin == nil { client.pin = app.servers.all.lazy.compactMap { $0.addresses.pin(for: url) }.first }
            // Checks the address first, so that a wrong one neither receives the code nor is reported as a wrong code.
            _ = try await client.impatient.health()
            guard app.isShowing(self) else { return }
            let token = try await client.pair(code: chosenCode, deviceName: deviceName).token
            client.token = token
            let status = try? await client.serverStatus()
            let name = status?.name ?? url.host ?? "Server"
            let offered = (try? await client.addresses()) ?? []
            // A server that has moved to another address keeps its place, and so its drafts and its outbox.
            let before =
                app.servers.all.first { $0.address == url }
                ?? app.servers.all.first { $0.name == name && $0.machineID != nil && $0.machineID == status?.machineId }
                ?? app.servers.all.first { $0.name == name && $0.addresses.hasPlainTwin(in: offered) }
            var server = SavedServer(id: before?.id ?? UUID(), address: url, name: name)
            server.machineID = status?.machineId
            if let before { server.keepWays(of: before) }
            server.addresses.notePairing(at: url, pin: client.pin)
            if let listed = try? await server.addresses.list(from: client) { server.addresses.learn(listed) }
            guard app.isShowing(self) else { return }
            try app.add(server, token: token)
            app.toasts.show("Connected to \(name)")
        } catch {
            problem = error.sentence
        }
    }

    func fill(address: URL?, code: String, pin: String? = nil) {
        scannedPin = (address, pin)
        (self.address, self.code, problem) = (address?.absoluteString ?? "", code, nil)
        isUsingSSH = false
    }

    /// A whole link may have been pasted as the address.
    private var chosenCode: String { code.isEmpty ? ServerAddress(address)?.code ?? "" : code }
}
