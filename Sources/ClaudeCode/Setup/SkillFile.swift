import Foundation
import FrontMatter
import HostSystem
import ILSShared

/// The metadata of a SKILL.md. Parsing never fails, so a skill is listed whatever the file contains.
package struct SkillFile: Sendable {
    package static let name = "SKILL.md"

    package var title: String?
    package var description: String?
    package var version: String?
    package var author: String?
    package var problem: String?

    package init(_ bytes: [UInt8]) {
        let matter = FrontMatter(of: TextEncoding.text(of: bytes))
        let field = { (keys: [String]) in
            keys.lazy.compactMap { matter.fields[$0]?.trimmingCharacters(in: .whitespacesAndNewlines) }
                .first { !$0.isEmpty }
        }
        title = field(["name"])
        description = field(["description"]) ?? Self.firstLine(of: matter.body)
        version = field(["version", "metadata.version"])
        author = field(["author", "author.name", "metadata.author"])
        if !TextEncoding.isUTF8(bytes) {
            problem = "SKILL.md is not UTF-8, so Claude Code misreads it. Save it as UTF-8."
        } else if !matter.isPresent, description?.hasPrefix("---") == true {
            problem = "Claude Code does not see the front matter. It must start on line 1, between two `---` lines."
        }
    }

    /// Blocks the calling thread.
    package init(in folder: String) {
        do {
            self.init(try ClaudeFile.skill(in: folder).read() ?? [])
        } catch {
            self.init([])
            problem = "\(error)"
        }
    }

    package static func body(of text: String) -> String { FrontMatter(of: text).body }

    /// Puts front matter before a text that has none. A JSON string is valid YAML, whatever is in it.
    package static func text(name: String, description: String?, content: String) -> String {
        guard !FrontMatter(of: content).isPresent else { return content }
        let fields = [("name", name), ("description", description)].compactMap { key, value in
            value.map { "\(key): \(JSONNode.string($0).oneLine)\n" }
        }
        return "---\n\(fields.joined())---\n\n\(content)"
    }

    /// Puts the front matter of the old text, as it was written, before a content that has none.
    package static func text(_ content: String, keepingFrontMatterOf old: String) -> String {
        let matter = FrontMatter(of: old)
        guard matter.isPresent, !FrontMatter(of: content).isPresent else { return content }
        let head = String(decoding: old.utf8.dropLast(matter.body.utf8.count), as: UTF8.self)
        return head + (head.utf8.last == UInt8(ascii: "\n") ? "" : "\n") + content
    }

    /// What Claude Code takes for a description when there is none.
    private static func firstLine(of body: String) -> String? {
        let line = body.drop { $0.isWhitespace || $0 == "#" }.prefix(200).prefix { !$0.isNewline }
        return line.isEmpty ? nil : String(line)
    }
}

extension ClaudeFile {
    package static func skill(in folder: String) -> ClaudeFile { ClaudeFile(.skill, "\(folder)/\(SkillFile.name)") }
}
