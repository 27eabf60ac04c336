import ILSShared

/// The colours and attributes in effect, as SGR escape sequences set them.
package struct Pen: Equatable {
    private static let attributeNames = [
        1: "bold", 2: "dim", 3: "italic", 4: "underline", 5: "blink", 7: "inverse", 8: "hidden", 9: "strike",
        53: "overline",
    ]

    private static let endings = [
        22: ["bold", "dim"], 23: ["italic"], 24: ["underline"], 25: ["blink"], 27: ["inverse"], 28: ["hidden"],
        29: ["strike"], 55: ["overline"],
    ]

    private var foreground: String?
    private var background: String?
    private var attributes: [String] = []

    package init() {}

    package var isPlain: Bool { foreground == nil && background == nil && attributes.isEmpty }

    package var style: TerminalScreen.Style {
        var style = TerminalScreen.Style()
        (style.foreground, style.background) = (foreground, background)
        style.attributes = attributes.isEmpty ? nil : attributes
        return style
    }

    /// Takes what stands between `ESC [` and `m`.
    package mutating func apply(_ parameters: String) {
        // Styles of underline follow a colon. tmux 3.3 also writes 53 as 5:3.
        let fields = parameters.split(separator: ";", omittingEmptySubsequences: false)
        var codes = fields.map { $0 == "5:3" ? 53 : Int($0.prefix { $0 != ":" }) ?? 0 }[...]
        while let code = codes.popFirst() {
            switch code {
            case 0: self = Pen()
            case 30...37: foreground = "\(code - 30)"
            case 90...97: foreground = "\(code - 82)"
            case 38: foreground = Self.colour(from: &codes)
            case 39: foreground = nil
            case 40...47: background = "\(code - 40)"
            case 100...107: background = "\(code - 92)"
            case 48: background = Self.colour(from: &codes)
            case 49: background = nil
            case 22...29, 55: attributes.removeAll { Self.endings[code]?.contains($0) == true }
            case 58: _ = Self.colour(from: &codes)
            default: if let name = Self.attributeNames[code], !attributes.contains(name) { attributes.append(name) }
            }
        }
    }

    /// Reads `5;INDEX` or `2;RED;GREEN;BLUE`.
    private static func colour(from codes: inout ArraySlice<Int>) -> String? {
        guard codes.popFirst() == 2 else { return codes.popFirst().map { "\($0 & 0xFF)" } }
        // The leading 1 preserves leading zeros, and is dropped again below.
        let rgb = (0..<3).reduce(1) { value, _ in value << 8 | (codes.popFirst() ?? 0) & 0xFF }
        return "#" + String(rgb, radix: 16).dropFirst()
    }
}
