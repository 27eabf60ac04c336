import Foundation
import ILSKit
import ILSPush
import ILSShared
import Observation

/// Registers the app with each server that can push, and keeps notifications, Live Activities and the widget true.
@MainActor @Observable
public final class NativePush {
    /// Why this phone gets no push from a server that has a key.
    public private(set) var problem: String?

    @ObservationIgnored private weak var app: AppModel?
    private let platform: Platform
    @ObservationIgnored private var token: String?
    @ObservationIgnored private var activityTokens: [String: String] = [:]

    init(in app: AppModel) {
        (self.app, platform) = (app, app.platform)
        if platform.push == nil {
            problem = "This build of the app has no push. Build the scheme “ILS iPhone with Push”."
        }
    }

    public func note(token: Data) async {
        (self.token, problem) = (Self.hexadecimal(token), nil)
        for workspace in app?.workspaces ?? [] { await register(with: workspace) }
    }

    public func noteRefusal(_ error: any Error) { problem = "iOS gave the app no push token. \(error.sentence)" }

    public func note(activityToken: Data, of serverID: String) async {
        activityTokens[serverID] = Self.hexadecimal(activityToken)
        if let workspace = app?.workspace(ofMachine: serverID) { await register(with: workspace) }
    }

    /// For a push that reaches the running app, or wakes it.
    public func receive(_ push: SealedPush?) async {
        guard let push, let (system, shared) = platform.push, let message = shared.open(push) else { return }
        if let badge = shared.receive(push).badge { platform.setBadge(badge) }
        system.reloadWidgets()
        if message.title.isEmpty { await removeApprovals(from: push.keyName) { $0.requestId == message.requestId } }
        guard message.isTest == true else { return }
        await app?.launch()
        _ = try? await app?.workspace(ofMachine: push.keyName)?.connection.perform {
            try await $0.confirmAlert(on: .apns)
        }
    }

    /// Call it after each answer to the check of a server.
    func sync(_ workspace: Workspace) async {
        guard let (system, shared) = platform.push, let status = workspace.connection.status, let work = status.work
        else { return }
        let (id, name, client) = (workspace.serverID, workspace.connection.server.name, workspace.connection.client)
        // Without pushes, an activity would never be updated.
        if status.hasPushKey == true {
            await system.show(work, of: id, named: name)
            if token == nil, await !system.register() {
                problem = "Notifications for ILS are off. Turn them on in the Settings app."
            }
            await register(with: workspace)
        }
        let (limits, shown) = (try? await client.planLimits(), await approvals(from: id).values.map(\.requestId))
        guard app?.workspace(ofMachine: id) != nil else { return }
        shared.changeGlance { glance in
            var machine = glance.machines.first { $0.id == id } ?? Glance.Machine(id: id, name: name)
            (machine.work, machine.updatedAt, machine.windows) = (work, Date(), limits?.windows ?? machine.windows)
            glance.machines = glance.machines.filter { $0.id != id } + [machine]
        }
        system.reloadWidgets()
        // Only those that were showing before the server was asked, since a new one may arrive meanwhile.
        guard !shown.isEmpty, let waiting = try? await client.permissions(limit: 500), !waiting.hasMore else { return }
        let settled = Set(shown).subtracting(waiting.items.map(\.requestId))
        await removeApprovals(from: id) { settled.contains($0.requestId) }
    }

    /// Without its key, whatever the server still sends shows as a plain alert.
    func forget(_ workspace: Workspace) {
        guard let (system, shared) = platform.push else { return }
        shared.forget(workspace.serverID)
        system.reloadWidgets()
        Task {
            await system.show(WorkSummary(), of: workspace.serverID, named: "")
            _ = try? await workspace.connection.client.impatient.call(Routes.unregisterFromAPNs)
        }
    }

    private func register(with workspace: Workspace) async {
        guard let (system, shared) = platform.push, let token, workspace.connection.status?.hasPushKey == true else {
            return
        }
        let isForDevelopment = system.provisioningProfile?.range(of: Data("<string>development</string>".utf8)) != nil
        do {
            var wanted = APNsRegistration(
                token: token, environment: isForDevelopment ? .sandbox : .production, topic: system.bundleID,
                key: try shared.key(named: workspace.serverID), keyName: workspace.serverID)
            wanted.activityToken = activityTokens[workspace.serverID]
            guard workspace.pushRegistration != wanted else { return }
            _ = try await platform.stayingAwake {
                try await workspace.connection.perform {
                    try await $0.call(Routes.registerForAPNs, body: wanted, isSafeToRepeat: true)
                }
            }
            (workspace.pushRegistration, problem) = (wanted, nil)
        } catch {
            problem = "The app could not register for push. \(error.sentence)"
        }
    }

    private func approvals(from serverID: String) async -> [String: PushMessage] {
        guard let (system, shared) = platform.push else { return [:] }
        return await system.delivered().filter { $1.keyName == serverID }.compactMapValues(shared.open).filter {
            $1.requestId != nil
        }
    }

    private func removeApprovals(from serverID: String, where isSettled: (PushMessage) -> Bool) async {
        let settled = await approvals(from: serverID).filter { isSettled($1) }
        platform.push?.system.remove(Array(settled.keys))
    }

    private static func hexadecimal(_ token: Data) -> String { token.map { String(format: "%02x", $0) }.joined() }
}
