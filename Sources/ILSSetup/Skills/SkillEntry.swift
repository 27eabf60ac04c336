import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// A skill as read from disk, without its body.
final class SkillEntry: Sendable {
    let name: String
    let path: String
    let stamp: FileStamp
    let file: SkillFile
    let origin: SkillOrigin?
    /// In lower case.
    private let searchText: [UInt8]

    /// Nil if the folder has no SKILL.md. Blocks the calling thread.
    static func read(_ path: String, name: String, known: SkillEntry? = nil) -> SkillEntry? {
        guard let stamp = FileStamp(ClaudeFile.skill(in: path).path) else { return nil }
        return known?.stamp == stamp ? known : SkillEntry(name: name, path: path, stamp: stamp)
    }

    private init(name: String, path: String, stamp: FileStamp) {
        self.name = name
        self.path = path
        self.stamp = stamp
        file = SkillFile(in: path)
        let origin = try? Files.contents(of: "\(path)/\(SkillOrigin.fileName)", limit: 1 << 20)
        self.origin = origin.flatMap { try? WireFormat.decoder.decode(SkillOrigin.self, from: Data($0)) }
        searchText = Array([name, file.title ?? "", file.description ?? ""].joined(separator: " ").lowercased().utf8)
    }

    /// `word` is in lower case. `String.contains` would take too long over thousands of skills.
    func mentions(_ word: [UInt8]) -> Bool { searchText.position(of: word) != nil }
}
