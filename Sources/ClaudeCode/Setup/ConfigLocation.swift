import ILSShared

/// A scope, with the project that it needs.
package enum ConfigLocation: Hashable, Sendable {
    case user
    case project(ProjectFolder)
    case local(ProjectFolder)

    /// The locations that apply in a folder, from lowest to highest precedence.
    package static func all(in folder: ProjectFolder?) -> [ConfigLocation] {
        folder.map { [.user, .project($0), .local($0)] } ?? [.user]
    }

    package var scope: ConfigScope {
        switch self {
        case .user: .user
        case .project: .project
        case .local: .local
        }
    }

    package var folder: ProjectFolder? {
        switch self {
        case .user: nil
        case .project(let folder), .local(let folder): folder
        }
    }
}
