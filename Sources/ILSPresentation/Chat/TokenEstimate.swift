import ILSShared

/// Estimates a turn's output tokens from text length, since the real count arrives only when a reply ends.
struct TokenEstimate: Sendable {
    private static let bytesPerToken = 4

    private let bytes: Int

    /// Nil if the turn's start is not among the messages.
    init?(ofLastTurnIn messages: [Message]) {
        guard let prompt = messages.lastIndex(where: { $0.isPrompt && $0.delivery == nil }) else { return nil }
        bytes = messages[prompt...].filter { $0.role == .assistant }.flatMap(\.blocks).map(Self.size).reduce(0, +)
    }

    /// The label is rounded, so that most deltas do not change it.
    func label(adding partial: PartialBlock) -> String? {
        let tokens = (bytes + partial.text.utf8.count) / Self.bytesPerToken
        let step = tokens < 1000 ? 20 : 100
        return tokens < step ? nil : "~\(Wording.short(tokens - tokens % step)) tokens"
    }

    private static func size(of block: Block) -> Int {
        switch block {
        case .text(let text), .thinking(let text): text.utf8.count
        case .toolUse(let use): size(of: use.input)
        default: 0
        }
    }

    /// Estimates the size without encoding the value, since the whole turn is measured again for every new message.
    private static func size(of value: JSONValue) -> Int {
        switch value {
        case .string(let text): text.utf8.count + 2
        case .array(let items): items.reduce(2) { $0 + size(of: $1) }
        case .object(let members): members.reduce(2) { $0 + $1.key.utf8.count + 4 + size(of: $1.value) }
        case .null, .bool, .number: 4
        }
    }
}
