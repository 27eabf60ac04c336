import Foundation

/// The YAML between two `---` lines at the top of a Markdown file, read as leniently as people write it.
///
/// Every value is text. Tags and aliases mean nothing here, so nothing is ever evaluated or expanded.
package struct FrontMatter: Sendable {
    /// A nested value has a dotted key, such as `metadata.version`. Lists are left out.
    package private(set) var fields: [String: String] = [:]
    package private(set) var isPresent = false
    /// What follows the front matter.
    package private(set) var body: String

    package init(of markdown: String) {
        body = markdown
        let lines = markdown.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
        guard let first = lines.first, Self.isFence(first), let end = lines.dropFirst().firstIndex(where: Self.isFence)
        else { return }
        isPresent = true
        body = String(Substring(markdown.utf8[lines[end].endIndex...].drop { $0 == 0x0A || $0 == 0x0D }))
        let yaml = lines[1..<end].map { String(Substring($0.last == 0x0D ? $0.dropLast() : $0)) }
        fields = YAMLScalars.read(yaml.joined(separator: "\n")) ?? Self.salvage(yaml)
    }

    private static func isFence(_ line: Substring.UTF8View) -> Bool {
        line.starts(with: "---".utf8) && line.dropFirst(3).allSatisfy { $0 == 0x20 || $0 == 0x09 || $0 == 0x0D }
    }

    /// Parses each key separately, so that one bad line does not affect the others. A value that is not valid YAML is
    /// taken literally.
    private static func salvage(_ lines: [String]) -> [String: String] {
        var entries: [[String]] = []
        for line in lines {
            if line.first?.isWhitespace == false {
                entries.append([line])
            } else if !entries.isEmpty {
                entries[entries.count - 1].append(line)
            }
        }
        return entries.reduce(into: [:]) { fields, entry in
            let read = YAMLScalars.read(entry.joined(separator: "\n")) ?? [:]
            fields.merge(read.isEmpty ? literally(entry) : read) { $1 }
        }
    }

    private static func literally(_ entry: [String]) -> [String: String] {
        let text = entry.map { $0.trimmingCharacters(in: .whitespaces) }.joined(separator: " ")
        guard let colon = text.firstIndex(of: ":") else { return [:] }
        return [String(text[..<colon]): text[colon...].dropFirst().trimmingCharacters(in: .whitespaces)]
    }
}
