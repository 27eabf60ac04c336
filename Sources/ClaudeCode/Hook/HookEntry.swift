import HostSystem
import ILSShared

/// ILS's own entry among the `PermissionRequest` hooks of a settings file.
package struct HookEntry: Equatable, Sendable {
    package static let path = ["hooks", "PermissionRequest"]

    private static let opening = "ILS_HOME='"
    /// Discards errors: the shell's message about a missing program would show in the terminal, and exit status 2 would
    /// deny the tool.
    private static let closing = "' hook ask 2>/dev/null || true"
    private static let timeoutSeconds = 86400.0

    package let program: String
    package let dataFolder: String

    package init(program: String, dataFolder: String) { (self.program, self.dataFolder) = (program, dataFolder) }

    /// Nil for any other hook.
    private init?(_ hook: JSONNode) {
        guard let command = hook["command"]?.string, command.hasPrefix(Self.opening), command.hasSuffix(Self.closing)
        else { return nil }
        // With the escaped quotes out of the way, the only ones left are those around the two paths.
        let paths = command.dropFirst(Self.opening.count).dropLast(Self.closing.count)
            .replacing(ShellWord.escapedQuote, with: "\0").split(separator: "' '").map {
                String($0).replacing("\0", with: "'")
            }
        guard paths.count == 2 else { return nil }
        self.init(program: paths[1], dataFolder: paths[0])
    }

    package static func all(in settings: JSONNode) -> [HookEntry] {
        (settings[path]?.elements ?? []).flatMap { $0["hooks"]?.elements ?? [] }.compactMap(HookEntry.init)
    }

    /// Adds this entry, replacing any earlier entry of ILS.
    package func install(in settings: inout JSONDocument) throws {
        guard Self.all(in: settings.root) != [self] else { return }
        try Self.removeAll(from: &settings)
        let hook = JSONNode.object([
            ("type", .string("command")), ("command", .string(command)),
            ("timeout", JSONNode(.number(Self.timeoutSeconds))),
        ])
        try settings.append(.object([("hooks", .array([hook]))]), to: Self.path)
    }

    /// Removes ILS's entries. Hooks that the user added to the same group are kept.
    package static func removeAll(from settings: inout JSONDocument) throws {
        let isOurs = { (hook: JSONNode) in HookEntry(hook) != nil }
        while let groups = settings.root[path],
            let position = groups.elements.firstIndex(where: { $0["hooks"]?.elements.contains(where: isOurs) == true }),
            let hooks = groups.elements[position]["hooks"], let index = hooks.elements.firstIndex(where: isOurs)
        {
            if hooks.elements.count == 1 {
                try settings.removeElement(at: position, of: groups)
            } else {
                try settings.removeElement(at: index, of: hooks)
            }
        }
    }

    private var command: String {
        let paths = [dataFolder, program].map(ShellWord.escapingQuotes)
        return Self.opening + paths.joined(separator: "' '") + Self.closing
    }
}
