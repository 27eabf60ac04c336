import Foundation
import ILSKit
import ILSSSH
import ILSShared
import Observation

/// The routes to the active server: its HTTP addresses and its SSH host.
@MainActor @Observable
public final class AddressesModel {
    public struct Row: Identifiable, Sendable {
        public let id: URL
        public let detail: String
        public let isInUse: Bool
    }

    public var newAddress = ""
    public private(set) var isWorking = false
    public private(set) var problem: String?

    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var rows: [Row] {
        server.addresses.entries.map { entry in
            let source = entry.isChosen ? "Added by you" : "Listed by the server"
            return Row(
                id: entry.url, detail: source + (entry.isPlain ? " · Not encrypted" : ""),
                isInUse: connection.route.current == .direct(entry.url))
        }
    }

    public var hosts: [SSHProfile] { workspace.ssh.profiles.all }
    public var host: SSHProfile? { workspace.ssh.profiles[server.login?.profileID] }
    public var isUsingSSH: Bool { if case .ssh = connection.route.current { true } else { false } }

    private var connection: Connection { workspace.connection }
    private var server: SavedServer { connection.server }

    /// Keeps an address even if it is unreachable from here, since it is challenged again before each use.
    public func add() async {
        guard let url = ServerAddress(newAddress)?.url else {
            problem = ServerAddress.advice
            return
        }
        await work {
            let listed = try await connection.perform { try await $0.addresses(including: url) }
            guard let proof = AddressBook.proof(of: url, in: listed) else {
                throw ILSError.unreachable("\(server.name) cannot vouch for this address.")
            }
            let isSame = try? await connection.client.isSameServer(at: proof, pin: proof.pin)
            guard isSame != false else {
                throw ILSError.unreachable("What answers at this address is not \(server.name).")
            }
            connection.edit { $0.addresses.add(url, proof: proof) }
            newAddress = ""
            workspace.toasts.show(isSame == nil ? "Added. It does not answer from here now." : "Added")
        }
    }

    public func remove(_ row: Row) {
        guard rows.count > 1 || host != nil else {
            problem = Self.onlyWay
            return
        }
        problem = nil
        connection.edit { $0.addresses.remove(row.id) }
        connection.findWayAgain()
    }

    /// Sets the SSH host, or removes it for nil. A host is accepted only if its `ils` knows this phone.
    public func choose(_ profile: SSHProfile?) async {
        await work {
            guard let profile else {
                guard !rows.isEmpty else { throw ILSError.unreachable(Self.onlyWay) }
                connection.edit { $0.login = nil }
                return connection.findWayAgain()
            }
            let deviceID = try await connection.perform { try await $0.ownDeviceID() }
            let link = workspace.ssh.link(to: profile)
            link.tryAgain()
            let remote = try await RemoteILS(on: link.connection())
            guard remote.program != nil, try remote.knows(device: deviceID) else {
                throw SSHError.failed(
                    "\(profile.login) has no `ils` that knows this phone, so it is not \(server.name).")
            }
            connection.edit { $0.login = SavedServer.Login(profileID: profile.id, deviceID: deviceID) }
        }
    }

    private static let onlyWay = "This is the only way to the server. Add another first."

    private func work(_ change: () async throws -> Void) async {
        guard !isWorking else { return }
        (isWorking, problem) = (true, nil)
        do { try await change() } catch { problem = error.sentence }
        isWorking = false
    }
}
