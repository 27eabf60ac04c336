import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// The folders that have sessions, and whether each is trusted.
package struct ProjectService: Sendable {
    let trust: TrustService
    let catalog: SessionCatalog
    let home: String
    /// Kept separate from the project list, which most callers want without reading any folder.
    package let descriptions = ProjectDescriptions()

    package static func id(of path: String) -> String { Identifier.derived(from: "project:" + path) }

    /// The most recently used first.
    package func all() async throws -> [Project] {
        try await withTrust(projects().filter { $0.sessionCount > 0 })
    }

    /// The number of `all`, without looking at every session.
    package func count() async -> Int {
        await catalog.findProjects(of: Set(catalog.reading(\.counts).keys), home: home)
        return catalog.projectCount
    }

    package func project(_ id: String) async throws -> Project {
        let id = try Identifier.parse(id, as: "projectId")
        guard let project = try await withTrust(projects().filter { $0.id == id }).first else {
            throw APIError(.notFound, "There is no project with this id.")
        }
        return project
    }

    /// The project with its description and, if it is not trusted, the trust question to show.
    package func details(of id: String) async throws -> Project {
        var project = try await descriptions.adding(to: project(id))
        project.trustQuestion = try await trust.question(about: project.path)
        return project
    }

    package func trust(_ id: String) async throws -> Project {
        try await trust.grant(project(id).path)
        return try await project(id)
    }

    private func projects() async -> [Project] {
        var (projects, positions) = ([Project](), [String: Int]())
        let listings = catalog.listings
        let all = listings.current + listings.trash
        let folders = Set(all.map(\.path))
        await catalog.findProjects(of: folders, home: home)
        let paths = Dictionary(uniqueKeysWithValues: folders.map { ($0, catalog.projectPath(of: $0)) })
        for listing in all {
            let path = paths[listing.path] ?? listing.path
            let position = positions[path] ?? projects.count
            if position == projects.count {
                positions[path] = position
                projects.append(
                    Project(
                        id: catalog.projectID(of: path), name: Folder(path: path).name, path: path,
                        encodedPath: ClaudeHome.encodedName(of: path), lastAccessedAt: listing.lastActiveAt))
            }
            if !listing.isDeleted { projects[position].sessionCount += 1 }
        }
        return projects
    }

    private func withTrust(_ found: [Project]) async throws -> [Project] {
        var projects = found
        let trusted = try await trust.trusted(among: projects.map(\.path))
        for index in projects.indices { projects[index].isTrusted = trusted.contains(projects[index].path) }
        return projects
    }
}
