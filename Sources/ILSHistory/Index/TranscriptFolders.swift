import ClaudeCode
import HostSystem

/// The two folders where a transcript can be. Claude Code's takes precedence. Disk access blocks the calling thread.
package struct TranscriptFolders: Sendable {
    package let claude: String
    /// ILS's copies, laid out in the same way.
    let kept: String
    let erased: ErasedTranscripts

    package func path(of name: TranscriptName, isOnlyKept: Bool) -> String {
        "\(isOnlyKept ? kept : claude)/\(name.path)"
    }

    package func locate(_ name: TranscriptName) -> (path: String, isOnlyKept: Bool, info: Files.Info)? {
        [false, true].lazy.compactMap { isOnlyKept in
            let path = path(of: name, isOnlyKept: isOnlyKept)
            return Files.info(path).flatMap { erased.hides(name, $0) ? nil : (path, isOnlyKept, $0) }
        }.first
    }

    /// Looks where it should be, then in every project, since the naming has changed between versions.
    package func name(ofSession claudeID: String, startedIn folder: String?) -> TranscriptName? {
        let existing = { (project: String) in
            TranscriptName("\(project)/\(TranscriptName.fileName(ofSession: claudeID))").flatMap {
                locate($0) == nil ? nil : $0
            }
        }
        return folder.map(ClaudeHome.encodedName).flatMap(existing)
            ?? [claude, kept].flatMap { (try? Files.names(in: $0)) ?? [] }.lazy.compactMap(existing).first
    }
}
