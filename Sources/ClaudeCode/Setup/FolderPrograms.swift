import HostSystem
import ILSShared

/// Lists what a folder's own files would run or allow once it is trusted. It only reads them. Every member blocks the
/// calling thread.
package struct FolderPrograms {
    private static let commandSettings = [
        ["apiKeyHelper"], ["awsAuthRefresh"], ["awsCredentialExport"], ["gcpAuthRefresh"], ["otelHeadersHelper"],
        ["proxyAuthHelper"], ["statusLine", "command"], ["fileSuggestion", "command"],
    ]
    /// Parts of the names of git's settings that start a program or bring in more settings.
    private static let gitSettings = [
        "fsmonitor", "hookspath", "command", "program", "helper", "clean", "smudge", "process", "textconv", "path",
    ]

    private let folder: ProjectFolder
    private let home: ClaudeHome

    package init(of folder: ProjectFolder, home: ClaudeHome) {
        self.folder = folder
        self.home = home
    }

    package var lines: [String] {
        let files = SettingsStack(home: home, folder: folder).layers.filter { $0.location != .user }
        return files.flatMap(Self.lines) + serverLines + extensionLines + gitLines
    }

    private static func lines(of layer: SettingsStack.Layer) -> [String] {
        guard layer.problem == nil else { return ["Settings that ILS cannot read, in \(layer.file.path)"] }
        let root = layer.root
        let hooks = (root["hooks"]?.members ?? []).flatMap { event in
            event.elements.flatMap { $0["hooks"]?.elements ?? [] }.map {
                "\(event.key) hook: \(($0["command"] ?? $0["url"])?.string ?? $0.oneLine)"
            }
        }
        let commands = commandSettings.compactMap { path in root[path]?.string.map { "\(path[0]): \($0)" } }
        let lists: KeyValuePairs<String, [String]?> = [
            "Sets the variables": root["env"]?.members.map(\.key),
            "Enables the plugins": root["enabledPlugins"]?.members.filter { $0.bool != false }.map(\.key),
            "Allows without asking": root[["permissions", "allow"]]?.strings,
            "Gives access to": root[["permissions", "additionalDirectories"]]?.strings,
            "Starts in the mode": root[["permissions", "defaultMode"]]?.string.map { [$0] },
        ]
        return hooks + commands
            + lists.compactMap { label, names in
                names.flatMap { $0.isEmpty ? nil : "\(label): \($0.joined(separator: ", "))" }
            }
    }

    private var serverLines: [String] {
        ProjectServers(in: folder, home: home).all.filter { $0.decision != .rejected }.map {
            "MCP server \($0.name)\($0.decision == .approved ? "" : ", once you approve it"): \($0.target)"
        }
    }

    private var extensionLines: [String] {
        ["skills", "agents", "commands"].compactMap { kind in
            let names = ((try? Files.names(in: "\(folder.path)/.claude/\(kind)")) ?? []).sorted()
            return names.isEmpty ? nil : "Its own \(kind): \(names.joined(separator: ", "))"
        }
    }

    private var gitLines: [String] {
        guard let git = folder.commonGitFolder else { return [] }
        let hooks = ((try? Files.names(in: "\(git)/hooks")) ?? []).filter { !$0.hasSuffix(".sample") }
        let config = TextEncoding.text(of: (try? Files.contents(of: "\(git)/config", limit: 1 << 20)) ?? [])
        let settings = config.split(separator: "\n").filter { line in
            let name = line.prefix { $0 != "=" }.lowercased()
            return line.contains("=") && Self.gitSettings.contains { name.contains($0) }
        }
        return hooks.sorted().map { "Git hook: \($0)" }
            + settings.map { "Git setting: \($0.drop(while: \.isWhitespace))" }
    }
}
