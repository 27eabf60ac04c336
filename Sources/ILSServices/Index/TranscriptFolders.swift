import ClaudeCode
import HostSystem

/// The two places where a transcript can be. Claude Code's own wins. Whatever touches the disk blocks.
struct TranscriptFolders: Sendable {
    let claude: String
    /// ILS's copies, laid out in the same way.
    let kept: String

    func path(of name: TranscriptName, isOnlyKept: Bool) -> String { "\(isOnlyKept ? kept : claude)/\(name.path)" }

    func locate(_ name: TranscriptName) -> (path: String, isOnlyKept: Bool, info: Files.Info)? {
        [false, true].lazy.compactMap { isOnlyKept in
            let path = path(of: name, isOnlyKept: isOnlyKept)
            return Files.info(path).map { (path, isOnlyKept, $0) }
        }.first
    }

    /// Looks where it should be, then in every project, since the naming has changed between versions.
    func name(ofSession claudeID: String, startedIn folder: String?) -> TranscriptName? {
        let existing = { (project: String) in
            TranscriptName("\(project)/\(claudeID).jsonl").flatMap { locate($0) == nil ? nil : $0 }
        }
        return folder.map(ClaudeHome.encodedName).flatMap(existing)
            ?? [claude, kept].flatMap { (try? Files.names(in: $0)) ?? [] }.lazy.compactMap(existing).first
    }
}
