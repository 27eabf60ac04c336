import ClaudeCode
import ILSPresentation
import ILSShared

/// The project that a request is about, if any.
struct SetupPlace: Sendable {
    var projectID: String?
    var folder: ProjectFolder?
    var isTrusted = true

    static let untrustedNote = Phrase.uncheckedUntilTrusted

    /// The folder in which Claude Code may be asked about the project.
    var trustedFolder: ProjectFolder? { isTrusted ? folder : nil }

    func location(_ scope: ConfigScope?) throws -> ConfigLocation {
        guard let scope, scope != .user else { return .user }
        guard scope == .project || scope == .local else {
            throw APIError(.validation, "The scope must be user, project or local.")
        }
        guard let folder else { throw APIError(.validation, "The \(scope.rawValue) scope needs a projectId.") }
        return scope == .project ? .project(folder) : .local(folder)
    }
}
