import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet that shows which files a rewind would change, and then rewinds them.
@MainActor @Observable
public final class RewindModel {
    public let preview: Fetched<Rewind>
    public private(set) var problem: String?

    private let sessionID: String
    private let messageID: String
    private let workspace: Workspace
    private var isRewinding = false

    public init(sessionID: String, messageID: String, in workspace: Workspace) {
        self.sessionID = sessionID
        self.messageID = messageID
        self.workspace = workspace
        preview = Fetched(in: workspace)
    }

    public var names: [String] { preview.value?.names(in: workspace.knownSession(sessionID)?.projectPath ?? "") ?? [] }

    public var canRewind: Bool { !isRewinding && !names.isEmpty }

    public func load() async {
        await preview.loadOnce { [sessionID, messageID] in try await $0.previewRewind(to: messageID, in: sessionID) }
    }

    public func rewind() async {
        guard canRewind else { return }
        (isRewinding, problem) = (true, nil)
        defer { isRewinding = false }
        do {
            _ = try await workspace.connection.perform { try await $0.rewindFiles(to: messageID, in: sessionID) }
            close()
            workspace.toasts.show(Phrase.rewound)
        } catch {
            problem = error.sentence
        }
    }

    /// The user may have closed it meanwhile, and opened another.
    public func close() {
        if workspace.navigation.sheet == .rewind(sessionID: sessionID, messageID: messageID) {
            workspace.navigation.sheet = nil
        }
    }
}
