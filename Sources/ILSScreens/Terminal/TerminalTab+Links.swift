import Foundation
import ILSPresentation
import ILSShared

/// A page of the SSH host's own `localhost`, at the address that leads there from this phone.
public struct ForwardedPage: Identifiable, Sendable {
    public let id: URL
}

extension TerminalTab {
    /// Offers the web address that was tapped, if any. `lines` are those on the screen.
    public func tap(row: Int, column: Int, of lines: [String], columns: Int) {
        offer = TerminalOffer(row: row, column: column, of: lines, columns: columns) ?? offer
    }

    /// Nil for a link that does not lead to the host itself, which any browser can open.
    public func forwardedPage(for address: URL) async -> ForwardedPage? {
        guard let page = PreviewRequest(link: address) else { return nil }
        return try? await link.forwards.address(of: page, through: link.connection()).map(ForwardedPage.init)
    }
}
