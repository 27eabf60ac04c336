import Foundation
import HostSystem
import ILSShared

/// ILS's own entries among the hooks of a settings file.
package struct HookEntry: Equatable, Sendable {
    package enum Event: String, CaseIterable, Sendable {
        /// Lets a phone answer.
        case permission = "PermissionRequest"
        /// Takes the snapshot before a turn.
        case prompt = "UserPromptSubmit"

        package var path: [String] { ["hooks", rawValue] }

        /// Only a terminal's prompts need a snapshot this way, so ILS's own chats do not start the program.
        fileprivate var opening: String {
            (self == .prompt ? #"[ "$CLAUDE_CODE_ENTRYPOINT" = cli ] && "# : "") + "ILS_HOME='"
        }
        fileprivate var timeoutSeconds: Double { self == .prompt ? 10 : 86400 }
    }

    /// Discards errors: the shell's message about a missing program would show in the terminal, and exit status 2 would
    /// deny the tool.
    private static let closing = "' hook ask 2>/dev/null || true"

    package let program: String
    package let dataFolder: String

    package init(program: String, dataFolder: String) { (self.program, self.dataFolder) = (program, dataFolder) }

    /// Nil for any other hook.
    private init?(_ hook: JSONNode, for event: Event) {
        guard let command = hook["command"]?.string, command.hasPrefix(event.opening), command.hasSuffix(Self.closing)
        else { return nil }
        // With the escaped quotes out of the way, the only ones left are those around the two paths.
        let paths = command.dropFirst(event.opening.count).dropLast(Self.closing.count)
            .replacing(ShellWord.escapedQuote, with: "\0").split(separator: "' '").map {
                String($0).replacing("\0", with: "'")
            }
        guard paths.count == 2 else { return nil }
        self.init(program: paths[1], dataFolder: paths[0])
    }

    package static func all(in settings: JSONNode, for event: Event) -> [HookEntry] {
        (settings[event.path]?.elements ?? []).flatMap { $0["hooks"]?.elements ?? [] }.compactMap {
            HookEntry($0, for: event)
        }
    }

    package static func all(in settings: JSONNode) -> [HookEntry] {
        Event.allCases.flatMap { all(in: settings, for: $0) }
    }

    /// Adds this entry for each event, replacing any earlier entry of ILS.
    package func install(in settings: inout JSONDocument) throws {
        for event in Event.allCases where Self.all(in: settings.root, for: event) != [self] {
            try Self.removeAll(for: event, from: &settings)
            let command =
                event.opening + [dataFolder, program].map(ShellWord.escapingQuotes).joined(separator: "' '")
                + Self.closing
            let hook = JSONNode.object([
                ("type", .string("command")), ("command", .string(command)),
                ("timeout", JSONNode(.number(event.timeoutSeconds))),
            ])
            try settings.append(.object([("hooks", .array([hook]))]), to: event.path)
        }
    }

    /// Removes ILS's entries. Hooks that the user added to the same group are kept.
    package static func removeAll(for event: Event, from settings: inout JSONDocument) throws {
        let isOurs = { (hook: JSONNode) in HookEntry(hook, for: event) != nil }
        while let groups = settings.root[event.path],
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
}
