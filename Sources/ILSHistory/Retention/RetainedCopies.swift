import ClaudeCode
import Foundation
import HostSystem

/// Copies a transcript and its side folder between Claude Code's folder and ILS's. Every method blocks
/// the calling thread.
struct RetainedCopies: Sendable {
    let folders: TranscriptFolders
    /// Called after a copy has been set aside.
    let noteDisplaced: @Sendable () -> Void

    /// The displaced transcripts of all projects, oldest first.
    func displaced() -> [DisplacedTranscript] {
        Files.names(below: folders.kept, depth: 1).filter { $0.hasSuffix(".old") }
            .compactMap { DisplacedTranscript($0, in: folders.kept) }.sorted { $0.modified < $1.modified }
    }

    func keep(_ name: TranscriptName) throws {
        if Files.info("\(folders.claude)/\(name.path)").map({ folders.erased.hides(name, $0) }) == true { return }
        for file in files(of: name, in: folders.claude) {
            do {
                try setAsideIfDisplaced(file)
                try Files.mirror("\(folders.claude)/\(file)", to: "\(folders.kept)/\(file)")
            } catch let error as SystemError where error.code == ENOENT {
                continue
            }
        }
    }

    /// Deletes ILS's copy, unless it is the only copy left.
    func drop(_ name: TranscriptName) {
        guard !differs(name.path) else { return }
        for file in files(of: name, in: folders.kept) where !differs(file) {
            unlink("\(folders.kept)/\(file)")
        }
    }

    func revive(_ name: TranscriptName) throws {
        if Files.info("\(folders.kept)/\(name.path)") != nil { try keep(name) }
        for file in files(of: name, in: folders.kept) where Files.info("\(folders.claude)/\(file)") == nil {
            try Files.mirror("\(folders.kept)/\(file)", to: "\(folders.claude)/\(file)")
        }
        let path = folders.path(of: name, isOnlyKept: false)
        if Files.info(path)?.age ?? 0 > TranscriptName.safeAge { Files.touch(path) }
    }

    /// For a session's transcript, this includes the files in its side folder.
    private func files(of name: TranscriptName, in root: String) -> [String] {
        guard !name.isSubagent, let side = name.sideFolder else {
            return [name.path, name.noteOfSubagent].filter { Files.info("\(root)/\($0)") != nil }
        }
        return [name.path] + Files.names(below: "\(root)/\(side)").map { "\(side)/\($0)" }
    }

    /// Whether our copy has something that Claude Code's file has not. A process whose transcript was deleted under it
    /// starts a new file with only the later rows.
    private func differs(_ file: String) -> Bool {
        guard let copy = try? OpenFile("\(folders.kept)/\(file)") else { return false }
        return (try? Files.isStart(copy, of: OpenFile("\(folders.claude)/\(file)"))) != true
    }

    private func setAsideIfDisplaced(_ file: String) throws {
        let path = "\(folders.kept)/\(file)"
        guard TranscriptName.isTranscript(file), Files.info("\(folders.claude)/\(file)") != nil, differs(file),
            let info = Files.info(path)
        else { return }
        guard rename(path, "\(path).\(info.modified).old") == 0 else { throw SystemError("rename \(path)") }
        noteDisplaced()
    }
}
