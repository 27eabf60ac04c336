import Foundation

/// JSON as it was written: members keep their order, numbers keep their text, and every value has its byte range.
package struct JSONNode: Sendable {
    package enum Kind: Sendable { case null, bool, number, string, array, object }

    package let kind: Kind
    /// A string's content, or the text of any other scalar.
    var scalar = ""
    /// An object's members or an array's elements.
    package internal(set) var children: [JSONNode] = []
    /// Its name in the object that holds it.
    package internal(set) var key = ""
    /// Offsets in the bytes that it was read from.
    var range = 0..<0
    var keyStart = 0

    package static func string(_ text: String) -> JSONNode { JSONNode(kind: .string, scalar: text) }
    package static func bool(_ flag: Bool) -> JSONNode { JSONNode(kind: .bool, scalar: "\(flag)") }
    package static func array(_ elements: [JSONNode]) -> JSONNode { JSONNode(kind: .array, children: elements) }

    /// Members without a value are left out.
    package static func object(_ members: [(String, JSONNode?)] = []) -> JSONNode {
        JSONNode(kind: .object, children: members.compactMap { $1?.named($0) })
    }

    package var string: String? { kind == .string ? scalar : nil }
    package var bool: Bool? { kind == .bool ? scalar == "true" : nil }
    package var number: Double? { kind == .number ? Double(scalar) : nil }
    package var elements: [JSONNode] { kind == .array ? children : [] }
    package var strings: [String] { elements.compactMap(\.string) }

    /// An object's members. If a name is repeated, the last one wins, as in JavaScript.
    package var members: [JSONNode] {
        var seen = Set<[UInt8]>()
        return kind == .object ? children.reversed().filter { seen.insert(Array($0.key.utf8)).inserted }.reversed() : []
    }

    package subscript(name: String) -> JSONNode? { index(of: name).map { children[$0] } }
    package subscript(path: [String]) -> JSONNode? { path.reduce(self as JSONNode?) { $0?[$1] } }

    /// Compares bytes, because `==` treats two Unicode normalizations as equal although they can name different
    /// folders.
    func index(of name: String) -> Int? {
        kind == .object ? children.lastIndex { $0.key.utf8.elementsEqual(name.utf8) } : nil
    }

    func named(_ key: String) -> JSONNode {
        var node = self
        node.key = key
        return node
    }
}

extension JSONNode: Equatable {
    /// Compares by value, ignoring formatting and the order of members.
    package static func == (left: JSONNode, right: JSONNode) -> Bool { left.value == right.value }

    package var value: JSONValue {
        switch kind {
        case .null: .null
        case .bool: .bool(scalar == "true")
        case .number: Double(scalar).flatMap { $0.isFinite ? .number($0) : nil } ?? .string(scalar)
        case .string: .string(scalar)
        case .array: .array(children.map(\.value))
        case .object: .object(Dictionary(children.map { ($0.key, $0.value) }) { $1 })
        }
    }

    package init(_ value: JSONValue) {
        switch value {
        case .null: self.init(kind: .null, scalar: "null")
        case .bool(let flag): self = .bool(flag)
        case .number(let number): self.init(kind: .number, scalar: Int(exactly: number)?.description ?? "\(number)")
        case .string(let text): self = .string(text)
        case .array(let elements): self = .array(elements.map { JSONNode($0) })
        case .object(let members): self = .object(members.sorted { $0.key < $1.key }.map { ($0, JSONNode($1)) })
        }
    }
}

extension JSONNode {
    package var oneLine: String { text(margin: nil, indent: "") }
    package var indented: String { text(margin: "\n", indent: "  ") }

    /// `margin` is the line break and the indentation of the line on which the value starts. Nil keeps to one line.
    func text(margin: String?, indent: String) -> String {
        if kind == .string { return Self.quoted(scalar) }
        guard kind == .array || kind == .object else { return scalar }
        let (open, close) = kind == .array ? ("[", "]") : ("{", "}")
        let inner = margin.map { $0 + indent }
        let parts = children.map {
            (kind == .object ? Self.quoted($0.key) + ": " : "") + $0.text(margin: inner, indent: indent)
        }
        guard let margin, let inner, !parts.isEmpty else { return open + parts.joined(separator: ", ") + close }
        return open + inner + parts.joined(separator: "," + inner) + margin + close
    }

    static func quoted(_ text: String) -> String {
        String(decoding: (try? WireFormat.encoder.encode(text)) ?? Data(), as: UTF8.self)
    }

    /// The content of a string literal. One that Foundation refuses, for half a surrogate pair, keeps its escapes.
    package static func unquoted(_ literal: ArraySlice<UInt8>) -> String {
        let decoded = literal.contains(0x5C) ? try? WireFormat.decoder.decode(String.self, from: Data(literal)) : nil
        return decoded ?? String(decoding: literal.dropFirst().dropLast(), as: UTF8.self)
    }
}
