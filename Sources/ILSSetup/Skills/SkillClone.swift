import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// A fresh clone of an untrusted repository, from which one skill is taken. Every member blocks the calling thread.
struct SkillClone: Sendable {
    struct File: Sendable {
        /// Inside the skill's folder.
        let name: String
        let source: String
    }

    private static let fileLimit = 5000
    private static let sizeLimit = 100 << 20

    let repository: String
    let folder: String
    let commit: String
    /// The path of every SKILL.md.
    let skillPaths: [String]

    static func name(ofSkillAt path: String, in repository: String) -> String {
        path.components(separatedBy: "/").dropLast().last ?? Folder(path: repository).name
    }

    /// The SKILL.md that a request means. Nil if it names none and there are several.
    func skillPath(for wanted: String?) throws -> String? {
        let parts = (wanted ?? "").components(separatedBy: "/").filter { !$0.isEmpty && $0 != "." }
        let path = (parts.last == SkillFile.name ? parts : parts + [SkillFile.name]).joined(separator: "/")
        if skillPaths.contains(path) { return path }
        guard parts.isEmpty, !skillPaths.isEmpty else { throw APIError(.notFound, "\(repository) has no \(path).") }
        return skillPaths.count == 1 ? skillPaths[0] : nil
    }

    /// Everything in the skill's folder. A link counts as what it leads to, which must be in the repository.
    func files(ofSkillAt path: String) throws -> [File] {
        var (files, size, visits) = ([File](), 0, 0)
        var waiting = [File(name: "", source: Files.parent(of: "\(folder)/\(path)") ?? folder)]
        while let item = waiting.popLast() {
            let source = try resolved(item)
            if Files.isFolder(source) {
                let names = try Files.names(in: source).filter { $0 != ".git" && $0 != SkillOrigin.fileName }
                let prefix = item.name.isEmpty ? "" : item.name + "/"
                waiting += names.map { File(name: prefix + $0, source: "\(source)/\($0)") }
            } else {
                files.append(File(name: item.name, source: source))
                size += Files.info(source)?.size ?? 0
            }
            // Folders count towards the limit too, which stops a cycle of symbolic links.
            visits += 1
            guard visits <= Self.fileLimit, size <= Self.sizeLimit else {
                throw APIError(.tooLarge, "The skill is over the limit of \(Self.fileLimit) files or 100 MB.")
            }
        }
        return files.sorted { $0.name < $1.name }
    }

    static func copy(_ files: [File], origin: SkillOrigin, to destination: String) throws {
        for file in files {
            try Files.makeFolders(above: "\(destination)/\(file.name)")
            try FileManager.default.copyItem(atPath: file.source, toPath: "\(destination)/\(file.name)")
        }
        try Files.put(Array(WireFormat.encoder.encode(origin)), at: "\(destination)/\(SkillOrigin.fileName)")
    }

    private func resolved(_ item: File) throws -> String {
        guard let path = try? Files.resolve(item.source), (path + "/").utf8.starts(with: "\(folder)/".utf8),
            !(path + "/").utf8.starts(with: "\(folder)/.git/".utf8)
        else {
            throw APIError(.validation, "The skill’s \(item.name) is a link out of the repository, so it is refused.")
        }
        return path
    }
}
