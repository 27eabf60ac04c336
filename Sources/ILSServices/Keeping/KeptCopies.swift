import ClaudeCode
import Foundation
import HostSystem

/// Moves a transcript and its side folder between Claude Code's folder and ours. Every method blocks.
struct KeptCopies: Sendable {
    let folders: TranscriptFolders

    /// Claude Code's shortest setting is a day.
    private static let safeAge = 12.0 * 3600

    func keep(_ name: TranscriptName) throws {
        try setAsideIfDisplaced(name)
        for file in files(of: name, in: folders.claude) {
            do {
                try Files.mirror("\(folders.claude)/\(file)", to: "\(folders.kept)/\(file)")
            } catch let error as SystemError where error.code == ENOENT {
                continue
            }
        }
    }

    /// Never the last copy of anything.
    func drop(_ name: TranscriptName) {
        guard Files.info(folders.path(of: name, isOnlyKept: false)) != nil else { return }
        for file in files(of: name, in: folders.kept) where Files.info("\(folders.claude)/\(file)") != nil {
            unlink("\(folders.kept)/\(file)")
        }
    }

    func revive(_ name: TranscriptName) throws {
        for file in files(of: name, in: folders.kept) where Files.info("\(folders.claude)/\(file)") == nil {
            try Files.mirror("\(folders.kept)/\(file)", to: "\(folders.claude)/\(file)")
        }
        let path = folders.path(of: name, isOnlyKept: false)
        if Files.info(path)?.age ?? 0 > Self.safeAge { Files.touch(path) }
    }

    private func files(of name: TranscriptName, in root: String) -> [String] {
        [name.path]
            + (name.sideFolder.map { side in Files.names(below: "\(root)/\(side)").map { "\(side)/\($0)" } } ?? [])
    }

    /// A process whose transcript was deleted under it starts a new file with only the later rows. That must not take
    /// the place of the only copy of the earlier ones.
    private func setAsideIfDisplaced(_ name: TranscriptName) throws {
        let path = folders.path(of: name, isOnlyKept: true)
        guard let copy = try? OpenFile(path), let original = try? OpenFile(folders.path(of: name, isOnlyKept: false)),
            copy.info.size > original.info.size
        else { return }
        guard rename(path, "\(path).\(copy.info.modified).old") == 0 else { throw SystemError("rename \(path)") }
    }
}
