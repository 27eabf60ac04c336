/// A key in the two extra rows above a phone's keyboard.
public struct ExtraKey: Identifiable, Hashable, Sendable {
    public enum Action: Hashable, Sendable {
        case key(TerminalKey)
        case text(String)
        /// Stays down until the next key.
        case modifier(KeyModifiers)
    }

    public static let rows: [[ExtraKey]] = [
        [
            ExtraKey("Esc", "Escape", .key(.escape)), ExtraKey("Tab", "Tab", .key(.tab)),
            ExtraKey("Ctrl", "Control", .modifier(.control)), ExtraKey("Alt", "Alt", .modifier(.alt)),
            ExtraKey("←", "Left arrow", .key(.left)), ExtraKey("→", "Right arrow", .key(.right)),
            ExtraKey("↑", "Up arrow", .key(.up)), ExtraKey("↓", "Down arrow", .key(.down)),
        ],
        [
            ExtraKey("-", "Hyphen", .text("-")), ExtraKey("/", "Slash", .text("/")),
            ExtraKey("|", "Pipe", .text("|")), ExtraKey("~", "Tilde", .text("~")),
            ExtraKey("Pg↑", "Page up", .key(.pageUp)), ExtraKey("Pg↓", "Page down", .key(.pageDown)),
            ExtraKey("Home", "Home", .key(.home)), ExtraKey("End", "End", .key(.end)),
        ],
    ]

    public let label: String
    /// For a screen reader.
    public let spokenName: String
    public let action: Action

    private init(_ label: String, _ spokenName: String, _ action: Action) {
        (self.label, self.spokenName, self.action) = (label, spokenName, action)
    }

    public var id: String { spokenName }

    /// Whether holding it down sends it again and again.
    public var repeats: Bool { [.key(.left), .key(.right), .key(.up), .key(.down)].contains(action) }
}

/// Ctrl and Alt on a touch screen: a tap holds one down for the next key, and a second tap lets it go.
public struct StickyModifiers: Equatable, Sendable {
    public private(set) var held: KeyModifiers = []

    public init() {}

    public func isHeld(_ key: ExtraKey) -> Bool {
        if case .modifier(let modifier) = key.action { held.contains(modifier) } else { false }
    }

    /// The bytes to send, which are none for Ctrl and Alt themselves.
    public mutating func press(_ key: ExtraKey, applicationCursor: Bool = false) -> [UInt8] {
        switch key.action {
        case .key(let key): return key.bytes(with: release(), applicationCursor: applicationCursor)
        case .text(let text): return type(text)
        case .modifier(let modifier):
            held.formSymmetricDifference(modifier)
            return []
        }
    }

    /// The bytes to send for text from the keyboard.
    public mutating func type(_ text: String) -> [UInt8] {
        text.isEmpty ? [] : TerminalInput.typed(text, with: release())
    }

    private mutating func release() -> KeyModifiers {
        defer { held = [] }
        return held
    }
}
