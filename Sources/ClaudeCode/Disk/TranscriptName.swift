import Foundation
import HostSystem

/// A transcript's path below `projects/`, and what that says about it.
package struct TranscriptName: Hashable, Sendable {
    private static let suffix = ".jsonl"

    /// How old a transcript may be before Claude Code's clean-up could delete it. Its shortest setting is a day.
    package static let safeAge = 12.0 * 3600

    package let path: String

    /// Nil for any other file.
    package init?(_ path: String) {
        guard path.hasSuffix(Self.suffix) else { return nil }
        self.path = path
        let parts = parts
        let isSession = parts.count == 2 && UUID(uuidString: stem) != nil
        let isBesideOrBelowOne = parts.count == 2 || (parts.count > 3 && parts[2] == "subagents")
        guard isSession || (isSubagent && isBesideOrBelowOne) else { return nil }
    }

    /// For a name that has been checked before.
    package init(stored path: String) { self.path = path }

    package static func fileName(ofSession claudeID: String) -> String { claudeID + suffix }

    package static func isTranscript(_ path: String) -> Bool { path.hasSuffix(suffix) }

    package var project: String { parts[0] }
    package var isSubagent: Bool { stem.hasPrefix("agent-") }

    /// The file's name without its extension.
    package var stem: String {
        let name = path.utf8.dropLast(Self.suffix.count).reversed().prefix { $0 != UInt8(ascii: "/") }.reversed()
        return String(decoding: name, as: UTF8.self)
    }

    /// The folder for the session's subagents and long outputs. Nil for a subagent that lies beside its session.
    package var sideFolder: String? {
        let parts = parts
        return parts.count > 2 ? "\(parts[0])/\(parts[1])" : isSubagent ? nil : "\(parts[0])/\(stem)"
    }

    /// The metadata file beside a subagent's transcript, which names the tool call that started it.
    package var noteOfSubagent: String { path.dropLast(Self.suffix.count) + ".meta.json" }

    /// The id of the session that it is or belongs to, as far as the path tells.
    package var sessionID: String? {
        let parts = parts
        return (parts.count > 2 ? parts[1] : isSubagent ? nil : stem)?.lowercased()
    }

    private var parts: [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
    }

    /// The transcripts in a folder below a root, which is laid out like `projects/`. `enter` is called with each folder
    /// before it is listed. Blocks the calling thread.
    package static func find(
        in folder: String, below root: String, enter: (_ path: String, _ depth: Int, Files.Info) -> Void
    ) -> [(name: TranscriptName, info: Files.Info)] {
        let depth = folder.utf8.split(separator: UInt8(ascii: "/")).count
        let path = depth == 0 ? root : "\(root)/\(folder)"
        guard depth < 7, depth != 3 || folder.hasSuffix("/subagents"), let info = Files.info(path), info.isFolder else {
            return []
        }
        enter(path, depth, info)
        return ((try? Files.names(in: path)) ?? []).flatMap { entry in
            let child = depth == 0 ? entry : "\(folder)/\(entry)"
            guard let name = TranscriptName(child) else { return find(in: child, below: root, enter: enter) }
            return Files.info("\(root)/\(child)").flatMap { $0.isFolder ? nil : [(name, $0)] } ?? []
        }
    }
}
