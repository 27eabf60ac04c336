import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The folders in which the server may start Claude Code and git.
@MainActor @Observable
public final class TrustedFoldersModel {
    public let folders: Fetched<[TrustedFolder]>

    private let workspace: Workspace

    public init(in workspace: Workspace) {
        folders = Fetched(in: workspace)
        self.workspace = workspace
    }

    public var state: LoadState { folders.value?.isEmpty == true ? .empty(.trustedFolders) : folders.state }

    public func run() async { await folders.run(cachedAs: "trusted-folders") { try await $0.trustedFolders().items } }

    public func askToEndTrust(in folder: TrustedFolder) {
        workspace.confirmation.ask(Phrase.endTrust(in: folder.path), button: Phrase.endTrust) { [self] in
            await workspace.attempt { try await $0.endTrust(folder.id) }
            await folders.refresh()
        }
    }
}
