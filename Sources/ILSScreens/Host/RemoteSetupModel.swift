import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The checklist for setting up remote use. It is never cached, since a stale "All set" would mislead.
@MainActor @Observable
public final class RemoteSetupModel {
    public private(set) var testResults: [StateLabel] = []
    /// Whether to ask if the test alert has arrived.
    public private(set) var canConfirm = false
    public private(set) var isBusy = false

    private let facts: Fetched<Readiness>
    private let workspace: Workspace

    public init(in workspace: Workspace) {
        self.workspace = workspace
        facts = Fetched(in: workspace)
    }

    public var list: RemoteSetupList? { facts.value.map(RemoteSetupList.init) }
    public var state: LoadState { facts.state }

    public func run() async { await facts.run { try await $0.readiness() } }

    public func refresh() async { await facts.refresh() }

    /// Handles an item's button: fixes the problem, or opens the screen where it can be fixed.
    public func act(on item: RemoteSetupList.Item) async {
        switch item.id {
        case .reach: workspace.navigation.path.append(.host(.remoteAccess))
        case .hook where !item.isDone: await change { try await $0.installHook() }
        case .alerts, .hook: workspace.navigation.path.append(.alerts)
        case .permissions: workspace.navigation.path.append(.doctor)
        case .awake: await change { [isOn = facts.value?.keepAwake.isOn == true] in try await $0.setKeepAwake(!isOn) }
        }
    }

    public func sendTest() async {
        (testResults, canConfirm) = ([], false)
        guard let outcomes = await change({ try await $0.testAlerts() }) else { return }
        (testResults, canConfirm) = (RemoteSetupList.results(of: outcomes), outcomes.contains(where: \.needsConfirming))
    }

    public func confirm() async {
        if await change({ try await $0.confirmAlert(on: .webhook) }) != nil { (testResults, canConfirm) = ([], false) }
    }

    @discardableResult
    private func change<Value>(_ call: (ILSClient) async throws -> Value) async -> Value? {
        isBusy = true
        defer { isBusy = false }
        let value = await workspace.attempt(call)
        await refresh()
        return value
    }
}
