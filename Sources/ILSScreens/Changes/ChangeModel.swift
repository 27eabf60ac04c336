import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One change, with its diff.
@MainActor @Observable
public final class ChangeModel {
    public let change: Fetched<ConfigChange>

    /// `run` must start again when this changes.
    public var showsSecrets = false

    private let id: String

    public init(id: String, in workspace: Workspace) {
        self.id = id
        change = Fetched(in: workspace)
    }

    public func run() async {
        await change.run { [id, showsSecrets] in try await $0.configChange(id, reveal: showsSecrets) }
    }
}
