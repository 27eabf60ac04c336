import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Keeps a session's review comments until they are sent to Claude as one message.
package struct CommentService: Sendable {
    let reviews: ReviewStore
    let messenger: Messenger

    private static let countLimit = 200
    private static let sizeLimit = 10_000

    /// In the order in which they were written.
    package func all(in session: Session) async throws -> [ReviewComment] {
        try await reviews.review(of: session.id).comments
    }

    package func save(_ given: ReviewComment, in session: Session) async throws -> ReviewComment {
        var comment = given
        comment.id = try Identifier.parse(given.id, as: "id")
        guard !comment.text.allSatisfy(\.isWhitespace), !comment.path.isEmpty,
            [comment.text, comment.quote, comment.path].allSatisfy({ $0.utf8.count <= Self.sizeLimit })
        else {
            throw APIError(
                .validation, "A comment needs a path and a text. Its text and its quote can have 10 KB each.")
        }
        guard comment.line >= 1, comment.endLine ?? comment.line >= comment.line else {
            throw APIError(.validation, "The line must be 1 or more, and the endLine must not come before it.")
        }
        try await reviews.update(session.id) { review in
            if let index = review.comments.firstIndex(where: { $0.id == comment.id }) {
                review.comments[index] = comment
                return
            }
            guard review.comments.count < Self.countLimit else {
                throw APIError(.conflict, "A review can have 200 comments. Send these first.")
            }
            review.comments.append(comment)
        }
        return comment
    }

    package func delete(_ id: String, in session: Session) async throws {
        let id = try Identifier.parse(id, as: "commentId")
        try await reviews.update(session.id) { $0.comments.removeAll { $0.id == id } }
    }

    /// The comments stay if the message is refused.
    package func send(in session: Session) async throws -> Receipt {
        let comments = try await all(in: session)
        guard !comments.isEmpty else { throw APIError(.conflict, "There are no comments to send.") }
        // Derived from the comments, so that a repeated request does not send them twice.
        let id = Identifier.derived(from: session.id + comments.map { $0.id + $0.text }.joined())
        let receipt = try await messenger.send(comments.prompt, id: id, to: session.id)
        try await reviews.update(session.id) { $0.comments.removeAll(where: comments.contains) }
        return receipt
    }
}
