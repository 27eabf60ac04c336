/// The line that opens a code block in Markdown.
struct Fence: Equatable {
    private let mark: UInt8
    private let length: Int
    let indent: Int
    let language: String?

    init?(_ line: [UInt8]) {
        indent = line.prefix { $0 == 0x20 }.count
        guard let mark = line.dropFirst(indent).first, mark == UInt8(ascii: "`") || mark == UInt8(ascii: "~") else {
            return nil
        }
        self.mark = mark
        length = line.dropFirst(indent).prefix { $0 == mark }.count
        let info = line.dropFirst(indent + length)
        guard length >= 3, !info.contains(UInt8(ascii: "`")) else { return nil }
        language = Self.language(in: info)
    }

    static func language(in info: ArraySlice<UInt8>) -> String? {
        info.split { $0 <= 0x20 || "{,:".utf8.contains($0) }.first.map {
            String(decoding: $0.prefix(30), as: UTF8.self)
        }
    }

    /// Closes an unclosed code block, which would otherwise swallow any text that is appended.
    static func closingAny(in text: String) -> String {
        var open: Fence?
        for line in text.utf8.split(separator: 0x0A).map(Array.init) {
            if let fence = open {
                if fence.isClosed(by: line) { open = nil }
            } else if let fence = Fence(line), fence.standsAlone {
                open = fence
            }
        }
        guard let open else { return text }
        let closing = [UInt8](repeating: 0x20, count: open.indent) + [UInt8](repeating: open.mark, count: open.length)
        return text + "\n" + String(decoding: closing, as: UTF8.self)
    }

    /// Whether this is a top-level fence. With a deeper indent, it is a fence only inside a list item.
    var standsAlone: Bool { indent < 4 }

    func isClosed(by line: [UInt8]) -> Bool {
        let spaces = line.prefix { $0 == 0x20 }.count
        let marks = line.dropFirst(spaces).prefix { $0 == mark }.count
        return spaces < indent + 4 && marks >= length && line.dropFirst(spaces + marks).allSatisfy { $0 <= 0x20 }
    }

    /// Whether an incomplete line could still become the closing fence.
    func mayBeClosed(by start: [UInt8]) -> Bool { start.drop { $0 == 0x20 }.allSatisfy { $0 == mark } }

    /// A line that is indented less than its fence would end the list around the block.
    func aligned(_ line: [UInt8]) -> String { String(repeating: " ", count: indent) + content(of: line) }

    func content(of line: [UInt8]) -> String {
        String(decoding: line.dropFirst(line.prefix(indent).prefix { $0 == 0x20 }.count), as: UTF8.self)
    }
}
