import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One change, with its diff.
@MainActor @Observable
public final class ChangeModel {
    public let change: Fetched<ConfigChange>

    private let id: String

    public init(id: String, in workspace: Workspace) {
        self.id = id
        change = Fetched(in: workspace)
    }

    public func run() async { await change.run { [id] in try await $0.configChange(id) } }
}
