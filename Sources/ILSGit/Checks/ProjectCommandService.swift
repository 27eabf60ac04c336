import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Stores the commands that the user has confirmed for each project. Nothing in a project's own files can set one.
package struct ProjectCommandService: Sendable {
    struct Commands: Codable, Sendable {
        var check = ProjectCheck()
        var setup = WorktreeSetup()
    }

    private let database: StateDatabase
    private let projects: ProjectService
    /// Serializes changes, each of which reads a row and writes it back.
    private let writing = AsyncLock()

    init(database: StateDatabase, projects: ProjectService) { (self.database, self.projects) = (database, projects) }

    package func check(of projectID: String) async throws -> ProjectCheck {
        let path = try await projects.project(projectID).path
        var check = try await commands(in: path).check
        if check.command == nil { check.suggestion = await offload { CheckSuggestion.command(for: path) } }
        return check
    }

    /// Replaces all of its settings.
    package func setCheck(_ given: ProjectCheck, of projectID: String) async throws -> ProjectCheck {
        guard (0...5).contains(given.fixAttempts ?? 0), (1...7200).contains(given.timeLimitSeconds ?? 1) else {
            throw APIError(
                .validation, "The fixAttempts must be from 0 to 5, and the time limit from 1 to 7,200 seconds.")
        }
        guard given.runsUnasked == true || given.fixAttempts ?? 0 == 0 else {
            throw APIError(.validation, "A failure can be sent unasked only if the check also runs unasked.")
        }
        var check = given
        (check.command, check.suggestion) = (try Self.checked(given.command), nil)
        try await update(projectID) { [check] in $0.check = check.command == nil ? ProjectCheck() : check }
        return try await self.check(of: projectID)
    }

    package func setup(of projectID: String) async throws -> WorktreeSetup {
        try await commands(in: projects.project(projectID).path).setup
    }

    package func setSetup(_ given: WorktreeSetup, of projectID: String) async throws -> WorktreeSetup {
        let setup = WorktreeSetup(command: try Self.checked(given.command))
        try await update(projectID) { $0.setup = setup }
        return setup
    }

    func commands(in projectPath: String) async throws -> Commands {
        let query = "SELECT commands_json FROM project_commands WHERE path = ?"
        let rows: [Commands] = try await database.query(query, [projectPath]) { try $0.json(0) }
        return rows.first ?? Commands()
    }

    private func update(_ projectID: String, _ change: (inout Commands) -> Void) async throws {
        let path = try await projects.project(projectID).path
        try await writing.withLock {
            var commands = try await commands(in: path)
            change(&commands)
            try await database.execute("REPLACE INTO project_commands VALUES (?, ?)", [path, JSONColumn(commands)])
        }
    }

    private static func checked(_ command: String?) throws -> String? {
        let text = command?.trimmingCharacters(in: .whitespacesAndNewlines) ?? ""
        guard text.utf8.count <= 4000, !text.utf8.contains(0) else {
            throw APIError(.validation, "The command must be text of at most 4,000 bytes.")
        }
        return text.isEmpty ? nil : text
    }
}
