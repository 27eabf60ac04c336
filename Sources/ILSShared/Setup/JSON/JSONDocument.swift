/// The text of a JSON object. An edit replaces the bytes of one member and leaves every other byte as it was.
package struct JSONDocument: Sendable {
    package private(set) var bytes: [UInt8]
    package private(set) var root: JSONNode

    /// A blank text counts as an empty object, as it does for Claude Code.
    package init(_ bytes: [UInt8]) throws(TextProblem) {
        let isBlank = TextEncoding.withoutMark(bytes).allSatisfy(TextEncoding.isSpace)
        self.bytes = isBlank ? Array("{}\n".utf8) : bytes
        root = try JSONParser.parse(self.bytes)
        guard root.kind == .object else { throw problem("This must be a JSON object, in { and }.", at: root) }
    }

    package init(text: String) throws(TextProblem) { try self.init(Array(text.utf8)) }

    package var text: String { String(decoding: bytes, as: UTF8.self) }

    package func problem(_ message: String, at node: JSONNode) -> TextProblem {
        TextProblem(message, at: node.range.lowerBound, in: bytes)
    }

    /// Sets the member at `path`, creating missing parent objects. Nil removes the member.
    package mutating func set(_ path: [String], to value: JSONNode?) throws(TextProblem) {
        guard let name = path.last, root[path] != value else { return }
        guard let value else { return try remove(name, from: path.dropLast()) }
        guard let parent = root[path.dropLast()], parent.kind != .null else {
            return try set(path.dropLast(), to: .object([(name, value)]))
        }
        guard parent.kind == .object else { throw problem("\(parent.key) must be an object.", at: parent) }
        if let old = parent[name] {
            try replace(old.range, with: value.text(margin: margin(before: old), indent: indent))
        } else if let last = parent.children.last {
            let margin = margin(before: last)
            let member = JSONNode.quoted(name) + ": " + value.text(margin: margin, indent: indent)
            try replace(last.range.upperBound..<last.range.upperBound, with: "," + (margin ?? " ") + member)
        } else {
            let margin = path.count == 1 ? lineBreak : margin(before: parent)
            try replace(parent.range, with: JSONNode.object([(name, value)]).text(margin: margin, indent: indent))
        }
    }

    /// Like `set`, but members that stay the same inside the value keep their place and their text too.
    package mutating func update(_ path: [String], to value: JSONNode?) throws(TextProblem) {
        guard let value, value.kind == .object, let old = root[path], old.kind == .object else {
            return try set(path, to: value)
        }
        guard old != value else { return }
        for member in value.members { try update(path + [member.key], to: member) }
        for member in old.members where value[member.key] == nil { try set(path + [member.key], to: nil) }
    }

    /// Appends to the array at `path`, creating it if it is missing.
    package mutating func append(_ element: JSONNode, to path: [String]) throws(TextProblem) {
        guard let list = root[path], list.kind != .null, list != .array([]) else {
            return try set(path, to: .array([element]))
        }
        guard let last = list.elements.last else { throw problem("\(list.key) must be an array.", at: list) }
        let margin = indentation(at: last.range.lowerBound).map { lineBreak + $0 }
        let text = "," + (margin ?? " ") + element.text(margin: margin, indent: indent)
        try replace(last.range.upperBound..<last.range.upperBound, with: text)
    }

    /// Removes an element. `list` must be an array node from the current version of this document.
    package mutating func removeElement(at index: Int, of list: JSONNode) throws(TextProblem) {
        let places = list.elements.map(\.range)
        if places.count == 1 {
            try replace(list.range, with: "[]")
        } else if index == 0 {
            try replace(places[0].lowerBound..<places[1].lowerBound, with: "")
        } else {
            try replace(places[index - 1].upperBound..<places[index].upperBound, with: "")
        }
    }

    package mutating func removeIfEmpty(_ path: [String]) throws(TextProblem) {
        if root[path] == .object() || root[path] == .array([]) { try set(path, to: nil) }
    }

    /// Removes every member of that name, because otherwise an earlier duplicate would take effect.
    private mutating func remove(_ name: String, from path: [String]) throws(TextProblem) {
        while let parent = root[path], let index = parent.index(of: name) {
            let members = parent.children
            if members.count == 1 {
                try replace(parent.range, with: "{}")
            } else if index == 0 {
                try replace(members[0].keyStart..<members[1].keyStart, with: "")
            } else {
                try replace(members[index - 1].range.upperBound..<members[index].range.upperBound, with: "")
            }
        }
    }

    private mutating func replace(_ range: Range<Int>, with text: String) throws(TextProblem) {
        var changed = bytes
        changed.replaceSubrange(range, with: text.utf8)
        self = try JSONDocument(changed)
    }

    private var lineBreak: String { TextEncoding.usesCRLF(bytes) ? "\r\n" : "\n" }

    private var indent: String { root.children.first.flatMap(indentation(of:)) ?? "  " }

    private func margin(before member: JSONNode) -> String? { indentation(of: member).map { lineBreak + $0 } }

    private func indentation(of member: JSONNode) -> String? { indentation(at: member.keyStart) }

    /// Returns the white space before `offset`, or nil if other text precedes it on its line.
    private func indentation(at offset: Int) -> String? {
        guard let index = bytes[..<offset].lastIndex(where: { $0 != 0x20 && $0 != 0x09 }), bytes[index] == 0x0A
        else { return nil }
        return String(decoding: bytes[(index + 1)..<offset], as: UTF8.self)
    }
}
