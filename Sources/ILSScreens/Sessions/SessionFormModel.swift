import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet for a new session, and the one for an existing session's facts and options.
@MainActor @Observable
public final class SessionFormModel {
    public var form = SessionForm()
    public private(set) var state: LoadState
    /// Nil for a new session.
    public private(set) var session: Session?
    public private(set) var problem: String?
    public private(set) var isSaving = false
    public var isConfirmingTrust = false
    /// Where a new session will start.
    public let folder: FolderPickerModel

    private let sessionID: String?
    private let workspace: Workspace
    private let hasGivenFolder: Bool
    public private(set) var models: [ClaudeModel] = []
    private var isClosed = false

    public init(sessionID: String?, folder path: String? = nil, in workspace: Workspace) {
        self.sessionID = sessionID
        hasGivenFolder = path != nil
        self.workspace = workspace
        folder = FolderPickerModel(in: workspace)
        state = sessionID == nil ? .loaded : .loading
        folder.path = path ?? ""
    }

    /// False for an external session, of which only the name can be changed.
    public var hasOptions: Bool { session?.hasOptions != false }

    public var modeChoices: [Choice] {
        form.modeChoices(allowsBypass: workspace.connection.status?.allowsBypass == true, isNew: sessionID == nil)
    }

    /// What `isConfirmingTrust` asks.
    public private(set) var trustQuestion = ""

    /// Whether closing the sheet would lose something.
    public var hasChanges: Bool { form != session.map(SessionForm.init) ?? SessionForm() }

    public var canSave: Bool { !isSaving && (sessionID == nil ? !folder.path.isEmpty : session != nil && hasChanges) }

    /// Loads, and again whenever the server comes back, until its task is cancelled.
    public func run() async { await workspace.lifecycle.whileActive { [self] in await load() } }

    public func load() async {
        if let sessionID {
            await load(sessionID)
        } else if folder.listing == nil {
            // If the requested folder is gone, show an error instead of falling back to another folder.
            if hasGivenFolder { await folder.open(folder.path) } else { await folder.start() }
        }
        models = (try? await workspace.connection.perform { try await $0.models() }) ?? models
    }

    /// On success the sheet closes, and a new session's chat opens.
    public func save(trusting: Bool = false) async {
        guard canSave else { return }
        (isSaving, problem) = (true, nil)
        defer { isSaving = false }
        do {
            if let sessionID {
                let change = try form.change(for: session)
                workspace.note(
                    try await workspace.connection.perform {
                        try await $0.call(Routes.updateSession, id: sessionID, body: change)
                    })
                close()
            } else {
                let request = try form.request(in: folder.path, trust: trusting)
                let made = try await workspace.connection.perform {
                    try await $0.call(Routes.createSession, body: request)
                }
                if isLeft { await workspace.refreshLists() } else { await workspace.enter(made) }
            }
        } catch {
            let question = error.trustQuestion
            problem = question == nil ? error.sentence : nil
            trustQuestion = question?.text ?? ""
            isConfirmingTrust = question != nil
        }
    }

    public func close() {
        if !isLeft { workspace.navigation.sheet = nil }
        isClosed = true
    }

    /// A slow save can end after the user has gone on to something else.
    private var isLeft: Bool {
        switch workspace.navigation.sheet {
        case nil: isClosed
        case .newSession: isClosed || sessionID != nil
        case .sessionInfo(let id): isClosed || id != sessionID
        default: true
        }
    }

    private func load(_ id: String) async {
        if session == nil, let known = workspace.knownSession(id) { show(known) }
        do {
            show(try await workspace.connection.perform { try await $0.session(id) })
        } catch {
            state.fail(with: error)
        }
    }

    private func show(_ loaded: Session) {
        if !hasChanges { form = SessionForm(loaded) }
        (session, state) = (loaded, .loaded)
    }
}
