import Foundation

/// Changes a page as it streams by. It adds the bridge, and points links that name the dev server at the preview.
struct PageRewriter: Sendable {
    /// A tag is held back until it is whole, unless it is longer than this.
    private static let holdLimit = 16 << 10

    /// A field's value, say, is the user's data and must stay as it is.
    private static let attributes = ["href", "src", "srcset", "action", "formaction", "poster"].map { Array($0.utf8) }

    private let names: [[UInt8]]
    private let origin: [UInt8]
    /// Nil once it has been added.
    private var bridge: [UInt8]?
    private var held: [UInt8] = []

    /// `policy` is the page's content policy, which may let in only scripts with its nonce.
    init(_ translation: Translation, policy: String?) {
        (names, origin) = (translation.ownNames.map { Array($0.utf8) }, Array(translation.origin.utf8))
        let nonce = policy?.firstMatch(of: /script-src[^;]*'nonce-([\w+\/=-]+)'/).map { " nonce=\"\($0.1)\"" } ?? ""
        let data = "data-port=\"\(translation.port)\" data-parent=\"\(translation.parent)\""
        bridge = Array("<script src=\"\(PreviewProxy.bridgePath)\" \(data)\(nonce)></script>".utf8)
    }

    /// Nil is the end of the page.
    mutating func rewrite(_ piece: [UInt8]?) -> [UInt8] {
        held += piece ?? []
        let mayHold = piece != nil && held.count < Self.holdLimit
        if let script = bridge {
            guard let place = placeOfBridge ?? (mayHold ? nil : held.count) else { return [] }
            held.insert(contentsOf: script, at: place)
            bridge = nil
        }
        let open = held.lastIndex(of: UInt8(ascii: "<")).flatMap { held[$0...].contains(UInt8(ascii: ">")) ? nil : $0 }
        let end = open.flatMap { piece != nil && held.count - $0 < Self.holdLimit ? $0 : nil } ?? held.count
        defer { held.removeFirst(end) }
        return withOwnAddresses(held[..<end])
    }

    /// Before the first tag that is not the doctype, a comment, `html` or `head`. Nil if that has not come yet.
    private var placeOfBridge: Int? {
        var rest = held[...]
        while let start = rest.firstIndex(of: UInt8(ascii: "<")) {
            let opening = String(decoding: rest[start...].prefix(6), as: UTF8.self).lowercased()
            guard let end = rest[start...].firstRange(of: (opening.hasPrefix("<!--") ? "-->" : ">").utf8) else {
                return nil
            }
            let isHead = opening.hasPrefix("<head") && opening != "<heade"
            if isHead { return end.upperBound }
            guard ["<!", "<?", "<html"].contains(where: opening.hasPrefix) else { return start }
            rest = rest[end.upperBound...]
        }
        return nil
    }

    private func withOwnAddresses(_ text: ArraySlice<UInt8>) -> [UInt8] {
        var (result, rest) = ([UInt8](), text)
        while let equals = rest.firstIndex(of: UInt8(ascii: "=")) {
            let isQuoted = equals + 1 < rest.endIndex && "\"'".utf8.contains(rest[equals + 1])
            let start = equals + (isQuoted ? 2 : 1)
            let isLink = Self.attributes.contains { name in
                let before = rest[..<equals].suffix(name.count + 1)
                return before.dropFirst().elementsEqual(name) && before.first ?? 0xFF <= 0x20
            }
            result += rest[..<start]
            rest = rest[start...]
            let address = rest.starts(with: "http:".utf8) ? rest.dropFirst(5) : rest
            guard isLink, let name = names.first(where: { address.starts(with: $0) }),
                !(0x30...0x39).contains(address.dropFirst(name.count).first ?? 0)
            else { continue }
            result += origin
            rest = address.dropFirst(name.count)
        }
        return result + rest
    }
}
