import ClaudeCode
import HostSystem
import ILSShared

/// What the features that manage Claude Code's set-up are built from.
struct SetupContext: Sendable {
    let folder: DataFolder
    let settings: ServiceSettings
    let database: StateDatabase
    let claude: ClaudeService
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let recorder: ChangeRecorder
    let projects: ProjectService
    let trust: TrustService
    let sessions: SessionService
    let chat: ChatService
    let changes: ChangeSignal
    let log: Log

    func place(_ projectID: String?) async throws -> SetupPlace {
        guard let projectID else { return SetupPlace() }
        let project = try await projects.project(projectID)
        let folder = await offload {
            Files.isFolder(project.path) ? ProjectFolder(project.path, home: settings.home) : nil
        }
        guard let folder else {
            throw APIError(.notFound, "The project’s folder \(project.path) is gone.")
        }
        return SetupPlace(projectID: project.id, folder: folder, isTrusted: project.isTrusted)
    }

    /// The files as Claude Code reads them. Those of an untrusted folder stay as they are written, and so do all if
    /// Claude Code cannot be asked, or with `waits` off until it has answered.
    func settingsStack(in place: SetupPlace, waits: Bool = true) async -> SettingsStack {
        var stack = await offload { SettingsStack(home: claudeHome, folder: place.folder) }
        for (index, layer) in stack.layers.enumerated()
        where !layer.root.children.isEmpty && (place.isTrusted || layer.location == .user) {
            let reading =
                waits ? try? await inspector.reading(of: layer.root) : await inspector.readingIfKnown(of: layer.root)
            if let reading { stack.apply(reading, toLayer: index) }
        }
        return stack
    }

    /// An outside address from the environment, without a closing slash.
    func address(_ variable: String, otherwise usual: String) -> String {
        guard let address = settings.environment.variable(variable) else { return usual }
        return address.hasSuffix("/") ? String(address.dropLast()) : address
    }
}
