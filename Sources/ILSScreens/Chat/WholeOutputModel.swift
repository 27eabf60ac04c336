import Foundation
import ILSKit
import ILSShared
import Observation

/// The full output of a tool call whose card has only the start.
@MainActor @Observable
public final class WholeOutputModel {
    public private(set) var text = ""
    /// One text view cannot lay out megabytes, so the output is split into pieces for a lazy list.
    public private(set) var pieces: [String] = []
    public private(set) var state = LoadState.loading
    /// Set if this output is also truncated.
    public private(set) var remark: String?

    private let address: BlockAddress
    private let workspace: Workspace

    private static let megabyteLimit = 4
    private nonisolated static let pieceLength = 4000

    public init(at address: BlockAddress, in workspace: Workspace) {
        self.address = address
        self.workspace = workspace
    }

    public func load() async {
        do {
            let content = try await workspace.connection.perform {
                try await $0.content(at: address, limit: Self.megabyteLimit * 1_000_000)
            }
            text = String(decoding: content.data, as: UTF8.self)
            pieces = await Self.pieces(of: text)
            remark = content.isWhole ? nil : "Only the first \(Self.megabyteLimit) MB are shown on the phone."
            state = .loaded
        } catch {
            state.fail(with: error)
        }
    }

    /// Cut at a line break where there is one. The break is left out, since each piece starts a line anyway.
    private nonisolated static func pieces(of text: String) async -> [String] {
        var rest = text.unicodeScalars[...]
        var pieces: [String] = []
        while !rest.isEmpty {
            let most = rest.prefix(pieceLength)
            let lineBreak = most.lastIndex(of: "\n")
            pieces.append(String(most[..<(lineBreak ?? most.endIndex)]))
            rest = rest[(lineBreak.map(rest.index(after:)) ?? most.endIndex)...]
        }
        return pieces
    }
}
