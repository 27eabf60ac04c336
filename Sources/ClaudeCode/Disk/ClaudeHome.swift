import Foundation
import HostSystem

/// Claude Code's own files. Everything here only reads, and whatever touches the disk blocks.
package struct ClaudeHome: Sendable {
    /// `~/.claude`, unless `CLAUDE_CONFIG_DIR` moves it.
    package let folder: String
    let stateFile: String
    private let modelFromEnvironment: String?

    /// The variables that Claude Code gives the commands that it runs. They describe that one session.
    package static let sessionVariables = [
        "CLAUDECODE", "CLAUDE_PID", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SSE_PORT",
    ]

    package init(home: String, environment: [String: String]) {
        let moved = environment.variable("CLAUDE_CONFIG_DIR")
        folder = moved ?? "\(home)/.claude"
        modelFromEnvironment = environment["ANTHROPIC_MODEL"]
        stateFile = "\(moved ?? home)/.claude.json"
    }

    package var projectsFolder: String { "\(folder)/projects" }
    package var settingsFile: String { "\(folder)/settings.json" }

    /// The name of the model that a new session of this user would get.
    package func preferredModel() -> String {
        modelFromEnvironment ?? (try? Files.bytes(of: settingsFile)).flatMap(Fields.init(json:))?.string("model")
            ?? "default"
    }

    /// The name under `projects/` for a working folder. Different folders can share one, so it cannot be reversed.
    package static func encodedName(of path: String) -> String {
        let units = path.utf16.map { unit -> Character in
            let character = unit < 128 ? Character(Unicode.Scalar(UInt8(unit))) : "-"
            return character.isLetter || character.isNumber ? character : "-"
        }
        guard units.count > 200 else { return String(units) }
        let hash = path.utf16.reduce(Int32(0)) { $0 &* 31 &+ Int32($1) }
        return String(units.prefix(200)) + "-" + String(hash.magnitude, radix: 36)
    }

    /// The command that resumes a session in a terminal. The CLI's own picker hides the sessions that ILS started.
    package static func resumeCommand(for claudeID: String, in folder: String) -> String {
        "cd \(ShellWord.quotedIfNeeded(folder)) && claude --resume \(claudeID)"
    }

    /// The folders in which Claude Code has been used, and those of them that its user trusts.
    package func knownFolders() -> KnownFolders {
        guard let json = try? Files.bytes(of: stateFile), let projects = Fields(json: json)?.object("projects") else {
            return KnownFolders(all: [], trusted: [])
        }
        let trusted = projects.keys.filter { projects.object($0)?.flag("hasTrustDialogAccepted") == true }
        return KnownFolders(all: projects.keys.sorted(), trusted: Set(trusted))
    }

    /// The processes that have a session open. Lock files outlive a killed process, so each process is checked to be
    /// still running.
    package func holders() -> [SessionHolder] {
        let names = (try? Files.names(in: "\(folder)/sessions")) ?? []
        return names.filter { $0.hasSuffix(".json") }.sorted().compactMap { name in
            (try? Files.contents(of: "\(folder)/sessions/\(name)", limit: 1 << 20)).flatMap(Fields.init(json:)).flatMap(
                SessionHolder.init)
        }
    }
}
