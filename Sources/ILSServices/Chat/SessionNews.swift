import ClaudeCode
import Foundation
import ILSShared

/// What happens in sessions that someone who is away may want to hear of. It has one reader.
struct SessionNews: Sendable {
    enum Item: Sendable {
        case asked(Permission)
        case finished(reply: String)
        case failed(ChatFailure, resetsAt: Date?)
        /// `from` is nil for a terminal that had not been seen before.
        case terminalChanged(from: SessionHolder?, to: SessionHolder)
    }

    let items: AsyncStream<(item: Item, sessionID: String)>
    private let continuation: AsyncStream<(item: Item, sessionID: String)>.Continuation

    init() { (items, continuation) = AsyncStream.makeStream() }

    func post(_ item: Item, in sessionID: String) { continuation.yield((item, sessionID)) }
}
