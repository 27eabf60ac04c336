import HostSystem
import ILSShared

/// Finds files by name below a folder, nearest first. It follows no link, and blocks the calling thread.
struct FileSearch {
    private static let resultLimit = 100
    private static let timeLimit = Duration.seconds(2)
    private static let skipped: Set = [".git", "node_modules", ".build", ".venv", "__pycache__", ".cache"]

    let rules: FileRules
    let words: [Substring]

    /// Every word must be in the path below the folder, and the last part of the last word in the file's own name.
    func findings(below root: String) -> Findings<FileEntry> {
        let deadline = ContinuousClock.now + Self.timeLimit
        let inName = words.last?.split(separator: "/").last ?? ""
        var (folders, found) = ([root][...], [FileEntry]())
        while found.count < Self.resultLimit, ContinuousClock.now < deadline, let next = folders.popFirst() {
            guard let folder = try? PinnedPath(next), rules.refusal(of: folder.path, status: folder.status) == nil
            else {
                continue
            }
            for (name, status) in ((try? folder.entries()) ?? []).sorted(by: { $0.name < $1.name }) {
                let path = "\(folder.path)/\(name)"
                if status.kind == .folder, !Self.skipped.contains(name) { folders.append(path) }
                guard status.kind == .file, name.lowercased().contains(inName) else { continue }
                let relative = path.dropFirst(root.count + 1)
                guard words.allSatisfy(relative.lowercased().contains), rules.refusal(of: path, status: status) == nil
                else { continue }
                var entry = FileEntry(path, status: status)
                entry.name = String(relative)
                found.append(entry)
            }
        }
        let shown = Array(found.prefix(Self.resultLimit))
        var findings = Findings(items: shown, total: shown.count, hasMore: false)
        if !folders.isEmpty || found.count > shown.count {
            findings.notice = "There may be more. Type more of the name, or search in a folder further down."
        }
        return findings
    }
}
