import ClaudeCode
import HostSystem
import ILSPresentation
import ILSShared

/// What each project says about itself. The files are read in the background, so a slow disk holds up no list.
package final class ProjectDescriptions: Sendable {
    private struct Entry {
        var text: String?
        var isRead = false
        var askedAt = ContinuousClock.now
    }

    private static let lifetime = Duration.seconds(60)
    /// How long a list waits for folders that have never been read.
    private static let patience = Duration.milliseconds(100)
    private static let byteLimit = 32 << 10

    private let entries = Locked<[String: Entry]>([:])

    package func adding(to projects: [Project]) async -> [Project] {
        let due = claim(projects.map(\.path))
        if !due.isEmpty {
            Task { await offload { due.forEach(self.read) } }
            await waitUntil(within: Self.patience) {
                entries.withLock { all in due.allSatisfy { all[$0]?.isRead == true } }
            }
        }
        let known = entries.withLock { $0 }
        return projects.map { project in
            var project = project
            project.description = known[project.path]?.text
            return project
        }
    }

    package func adding(to project: Project) async -> Project { await adding(to: [project])[0] }

    /// Returns the folders that are due to be read. A folder whose first read still hangs is skipped.
    private func claim(_ folders: [String]) -> [String] {
        let now = ContinuousClock.now
        return entries.withLock { entries in
            let due = folders.filter { entries[$0].map { $0.isRead && now - $0.askedAt > Self.lifetime } ?? true }
            for folder in due { entries[folder, default: Entry()].askedAt = now }
            return due
        }
    }

    /// Blocks the calling thread.
    private func read(_ folder: String) {
        let text = Self.manifestText(in: folder) ?? Self.readmeText(in: folder)
        entries.withLock { $0[folder] = Entry(text: text.map { Wording.oneLine($0, limit: 200) }, isRead: true) }
    }

    private static func manifestText(in folder: String) -> String? {
        guard let bytes = start(of: "package.json", in: folder) else { return nil }
        let text = (try? JSONDocument(text: TextEncoding.text(of: bytes)))?.root["description"]?.string
        return text?.allSatisfy(\.isWhitespace) == false ? text : nil
    }

    private static func readmeText(in folder: String) -> String? {
        for name in ["README.md", "readme.md", "README", "README.rst", "README.txt"] {
            guard let bytes = start(of: name, in: folder) else { continue }
            return Readme.firstParagraph(of: SkillFile.body(of: TextEncoding.text(of: Array(bytes.prefix(8 << 10)))))
        }
        return nil
    }

    /// A stranger's repository could link its README to a private file, or to a device that acts on being opened.
    private static func start(of name: String, in folder: String) -> [UInt8]? {
        guard let inside = try? Files.resolve(folder), let path = try? Files.resolve("\(folder)/\(name)"),
            path.hasPrefix(inside + "/")
        else { return nil }
        return try? OpenFile(path).bytes(at: 0, count: byteLimit)
    }
}
