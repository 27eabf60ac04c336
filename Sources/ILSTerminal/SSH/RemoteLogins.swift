import Foundation
import HostSystem
import ILSAccess
import ILSCore
import ILSPresentation
import ILSSSH
import ILSShared

/// The server's SSH connections. Each lasts until it breaks or is ended, or the device that made it is revoked.
///
/// It owns the connections and the count of running bridges. There is no lock, so calls interleave at every `await`.
/// `connect` reserves its slot before its first `await`, so concurrent logins cannot exceed the limit.
package actor RemoteLogins {
    private struct Entry {
        let login: RemoteLogin
        let deviceID: String
        let connection: SSHConnection
        /// Why we ended it.
        let reason = Locked<String?>(nil)
    }

    private static let limit = 10

    package nonisolated let hosts: KnownHosts
    private let devices: DeviceService
    private var entries: [Entry] = []
    private var connecting = 0
    private var bridges = 0

    init(hosts: KnownHosts, devices: DeviceService) {
        self.hosts = hosts
        self.devices = devices
    }

    package var all: [RemoteLogin] { entries.map(\.login) }

    package func connect(_ request: SSHConnectRequest, for device: Device) async throws -> RemoteLogin {
        let target = try SSHLogin(request)
        guard entries.count + connecting < Self.limit else {
            throw APIError(.conflict, "The limit of \(Self.limit) SSH logins is reached. Disconnect one first.")
        }
        connecting += 1
        defer { connecting -= 1 }
        let hostID = KnownHosts.id(host: target.host, port: target.port)
        let pinned = try await hosts.all().first { $0.id == hostID }?.hostKey
        let connection = try await Self.open(target, pinned: pinned, confirmed: request.hostKey)
        try await hosts.remember(
            KnownHost(
                id: hostID, host: target.host, port: target.port, hostKey: connection.hostKey,
                username: target.username, authMethod: request.authMethod, lastConnected: Date()))
        let login = RemoteLogin(
            sessionId: Identifier.make(), host: target.host, port: target.port, username: target.username,
            serverInfo: await RemoteLogin.ServerInfo(askedOver: connection))
        entries.append(Entry(login: login, deviceID: device.id, connection: connection))
        Task {
            await devices.whilePaired(device) { _ = await connection.waitUntilClosed() }
            let reason = connection.isOpen ? "The device that logged in was revoked." : nil
            end(because: reason) { $0.login.sessionId == login.sessionId }
        }
        return login
    }

    /// Without an id, it ends all that the device made. Returns how many ended.
    @discardableResult
    package func disconnect(_ id: String?, askedBy device: Device) throws -> Int {
        let id = try id.map { try entry($0).login.sessionId }
        return end(because: "The login was disconnected.") {
            id == nil ? $0.deviceID == device.id : $0.login.sessionId == id
        }
    }

    func openTerminal(on id: String, size: GridSize) async throws -> (RemoteLogin, SSHChannel) {
        let entry = try entry(id)
        do {
            return (entry.login, try await entry.connection.openTerminal(columns: size.cols, rows: size.rows))
        } catch let error as SSHError {
            throw APIError(.upstream, error.errorDescription ?? "The host refused a terminal.")
        }
    }

    package func run(_ bridge: RemoteBridge, on id: String) {
        let reason = try? entry(id).reason
        bridges += 1
        Task {
            await bridge.run { reason?.withLock { $0 } }
            bridges -= 1
        }
    }

    package func close() async {
        end(because: "The connection ended when ILS stopped.") { _ in true }
        await waitUntil(within: .seconds(3)) { bridges == 0 }
    }

    /// A pinned host key is replaced only if the request confirms the exact key that the host now presents.
    private static func open(_ target: SSHLogin, pinned: String?, confirmed: String?) async throws -> SSHConnection {
        var target = target
        target.hostKey = pinned ?? confirmed
        do {
            return try await SSHConnection.connect(target)
        } catch SSHError.hostKeyChanged(let shown) where shown == confirmed {
            return try await open(target, pinned: nil, confirmed: confirmed)
        } catch let error as SSHError {
            throw APIError(error, reaching: target, isPinned: pinned != nil)
        }
    }

    private func entry(_ id: String) throws -> Entry {
        let id = try Identifier.parse(id, as: "SSH session id")
        guard let entry = entries.first(where: { $0.login.sessionId == id }) else {
            throw APIError(.notFound, "This SSH login has ended. Connect again.")
        }
        return entry
    }

    @discardableResult
    private func end(because reason: String?, where isMeant: (Entry) -> Bool) -> Int {
        let ended = entries.filter(isMeant)
        entries.removeAll(where: isMeant)
        for entry in ended {
            entry.reason.withLock { $0 = reason }
            entry.connection.close()
        }
        return ended.count
    }
}
