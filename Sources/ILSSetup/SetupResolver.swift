import ClaudeCode
import HostSystem
import ILSHistory
import ILSShared

/// Finds the project that a request is about, and the settings that apply there.
struct SetupResolver: Sendable {
    let projects: ProjectService
    let inspector: SetupInspector
    let home: String
    let claudeHome: ClaudeHome

    func place(_ projectID: String?) async throws -> SetupPlace {
        guard let projectID else { return SetupPlace() }
        let project = try await projects.project(projectID)
        let folder = await offload { Files.isFolder(project.path) ? ProjectFolder(project.path, home: home) : nil }
        guard let folder else { throw APIError(.notFound, "The project’s folder \(project.path) is gone.") }
        return SetupPlace(projectID: project.id, folder: folder, isTrusted: project.isTrusted)
    }

    /// The files as Claude Code interprets them. An untrusted folder's files are returned as written. So are all files
    /// if Claude Code cannot be asked, or if `waits` is false and it has not answered yet.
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
}
