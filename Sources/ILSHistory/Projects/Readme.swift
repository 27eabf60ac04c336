import Foundation

/// Finds the sentence with which a README introduces its project.
package enum Readme {
    /// As plain text. Headings, badges, HTML, lists, tables and code do not count.
    package static func firstParagraph(of text: String) -> String? {
        var (paragraph, isInCode) = ([String](), false)
        for rawLine in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
            let line = rawLine.drop { $0 == " " || $0 == ">" }.trimmingCharacters(in: .whitespaces)
            if line.hasPrefix("```") || line.hasPrefix("~~~") { isInCode.toggle() }
            if line.count >= 3, line.allSatisfy("=-".contains) {
                // This line underlines a heading, so the text before it was not a paragraph.
                paragraph = []
            } else if !isInCode, isProse(line) {
                paragraph.append(line)
            } else if !paragraph.isEmpty {
                break
            }
        }
        let plain = withoutMarkup(paragraph.joined(separator: " "))
        return plain.isEmpty ? nil : plain
    }

    private static func isProse(_ line: String) -> Bool {
        let otherStarts = ["#", "<", "![", "[!", "|", "- ", "* ", "```", "~~~", ".. "]
        return line.contains(where: \.isLetter) && !otherStarts.contains(where: line.hasPrefix)
    }

    private static func withoutMarkup(_ text: String) -> String {
        var (plain, rest) = ("", text[...])
        while let character = rest.popFirst() {
            if character == "]", rest.first == "(" || rest.first == "[" {
                rest = rest.drop { $0 != ")" && $0 != "]" }.dropFirst()
            } else if character == "<", rest.first?.isLetter == true || rest.first == "/" {
                rest = rest.drop { $0 != ">" }.dropFirst()
            } else if !"*`[]".contains(character), character != "!" || rest.first != "[" {
                plain.append(character)
            }
        }
        return plain.trimmingCharacters(in: .whitespaces)
    }
}
