import Foundation
import HostSystem
import ILSShared

/// A `claude plugin` command that changes something.
package enum PluginCommand: Sendable {
    case install(String, ConfigLocation)
    case update(String, ConfigLocation)
    case uninstall(String, ConfigLocation)
    case addMarketplace(source: String)
    case updateMarketplace(String)
    case removeMarketplace(String)

    /// The project that it has to run in, if any.
    package var folder: ProjectFolder? {
        switch self {
        case .install(_, let location), .update(_, let location), .uninstall(_, let location): location.folder
        case .addMarketplace, .updateMarketplace, .removeMarketplace: nil
        }
    }

    /// The name of the marketplace that it fetches from, if that is known already.
    package var marketplace: String? {
        switch self {
        case .install(let id, _), .update(let id, _): id.split(separator: "@").last.map(String.init)
        case .updateMarketplace(let name): name
        case .uninstall, .addMarketplace, .removeMarketplace: nil
        }
    }

    /// A name comes after `--`, so it is never taken for an option.
    var arguments: [String] {
        let scope = { (location: ConfigLocation) in "--scope=\(location.scope.rawValue)" }
        let (words, subject): ([String], String) =
            switch self {
            case .install(let id, let location): (["install", scope(location)], id)
            case .update(let id, let location): (["update", scope(location)], id)
            // The plugin's data is the user's work, and an undo needs it.
            case .uninstall(let id, let location): (["uninstall", scope(location), "--keep-data"], id)
            case .addMarketplace(let source): (["marketplace", "add"], source)
            case .updateMarketplace(let name): (["marketplace", "update"], name)
            case .removeMarketplace(let name): (["marketplace", "remove"], name)
            }
        return ["plugin"] + words + ["--json", "--", subject]
    }

    /// The CLI passes on all that git printed, with the path of its temporary folder.
    static func problem(adding source: String, _ message: String) -> APIError? {
        let words = message.lowercased()
        if words.contains("marketplace file not found") {
            return APIError(.validation, "\(source) is no marketplace: it has no `.claude-plugin/marketplace.json`.")
        }
        guard words.contains("failed to clone") else { return nil }
        // GitHub asks for a login rather than say that a repository does not exist.
        if ["not found", "could not read username", "authentication failed"].contains(where: words.contains) {
            return APIError(.notFound, "There is no repository \(source), or it is private.")
        }
        let lines = message.split(whereSeparator: \.isNewline)
        let cause = lines.first { $0.hasPrefix("ssh: ") || $0.hasPrefix("fatal: ") } ?? lines[0]
        return APIError(.upstream, "\(source) could not be cloned. \(cause.prefix(300))")
    }
}

extension ClaudeProgram {
    /// Returns the name of the marketplace, for a command about one.
    package func run(_ plugin: PluginCommand, login: GitLogin?, neutralFolder: String) async throws -> String? {
        var command = command(plugin.arguments, in: plugin.folder?.path ?? neutralFolder)
        command.environment["GIT_TERMINAL_PROMPT"] = "0"
        command.environment.merge(login?.variables(adding: environment) ?? [:]) { $1 }
        let (output, exit) = try await command.run(timeout: .seconds(150))
        guard let line = output.split(separator: "\n").last, let result = Fields(json: Array(line.utf8)) else {
            throw APIError(.upstream, "`claude plugin` \(exit.summary)")
        }
        guard result.string("outcome") == "ok" || result.flag("alreadyInGoalState") else {
            let message = result.string("message") ?? "`claude plugin` \(exit.summary)"
            if case .addMarketplace(let source) = plugin, let problem = PluginCommand.problem(adding: source, message) {
                throw problem
            }
            throw APIError(result.string("failureCode") == "not_found" ? .notFound : .upstream, message)
        }
        return result.string("marketplace")
    }
}
