import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The settings history: changes to Claude Code's configuration, newest first.
@MainActor @Observable
public final class ChangeListModel {
    public let list: Listing<ConfigChange>

    public init(in workspace: Workspace) { list = Listing(in: workspace) }

    public func run() async {
        await list.run(
            .init(name: "changes", empty: .configHistory) { client, page, _ in
                try await client.configHistory(page: page).findings
            })
    }
}
