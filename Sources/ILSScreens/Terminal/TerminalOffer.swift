import Foundation
import ILSPresentation

/// Text that a remote program wants copied or opened.
public struct TerminalOffer: Equatable, Sendable {
    public let text: String
    /// Only if the text is one web address. Other schemes could start an app, this one included.
    public let link: URL?

    init?(_ text: String) {
        guard !text.isEmpty, text.utf8.count <= 1 << 20 else { return nil }
        self.text = text
        let address = text.trimmingCharacters(in: .whitespacesAndNewlines)
        let url = address.contains(where: \.isWhitespace) ? nil : URL(string: address)
        // A name before an @ could pose as the host.
        let isWeb = ["http", "https"].contains(url?.scheme?.lowercased()) && url?.host != nil && url?.user == nil
        link = isWeb ? url : nil
    }

    /// The web address at a cell of the screen. One that fills its row goes on in the next.
    init?(row: Int, column: Int, of lines: [String], columns: Int) {
        guard lines.indices.contains(row) else { return nil }
        let first = lines[..<row].lastIndex { $0.count < columns }.map { $0 + 1 } ?? 0
        let last = lines[row...].firstIndex { $0.count < columns } ?? lines.count - 1
        let (text, offset) = (lines[first...last].joined(), (row - first) * columns + column)
        guard let place = text.index(text.startIndex, offsetBy: offset, limitedBy: text.endIndex),
            let match = text.matches(of: /https?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)]/).first(where: {
                $0.range.contains(place)
            })
        else { return nil }
        self.init(String(match.0))
    }

    public var summary: String {
        if let host = link?.host { return "The host offers a link to \(host)" }
        return "The host offers \(Wording.count(text.count, "character")): \(Wording.oneLine(text, limit: 60))"
    }
}
