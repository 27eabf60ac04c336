import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The comments of a review. The one being written is kept on the phone, and the others on the server.
@MainActor @Observable
public final class CommentsModel {
    public private(set) var all: [ReviewComment] = []
    /// The comment being written.
    public private(set) var draft: ReviewComment? {
        didSet { drafts.save(draft?.text.isEmpty == false ? draft : nil, as: sessionID) }
    }

    private let sessionID: String
    private let workspace: Workspace
    private let drafts: FileStore
    /// The `DiffLine.id`s of the line that was tapped first and of the one that was tapped last, in the draft's file.
    private var selection: (anchor: Int, end: Int)?

    init(sessionID: String, in workspace: Workspace) {
        (self.sessionID, self.workspace, drafts) = (sessionID, workspace, workspace.documents["review-comments"])
    }

    public var text: String {
        get { draft?.text ?? "" }
        set { draft?.text = newValue }
    }

    public var canSave: Bool { !text.allSatisfy(\.isWhitespace) }

    public func isSelected(_ line: DiffLine, of file: ReviewedFile) -> Bool {
        guard let selection, draft?.path == file.id else { return false }
        return (min(selection.anchor, selection.end)...max(selection.anchor, selection.end)).contains(line.id)
    }

    public func comments(under line: DiffLine, of file: ReviewedFile) -> [ReviewComment] {
        all.filter { $0.path == file.id && $0.belongs(under: line) }
    }

    /// A first tap chooses a line, and a later one in the same file the range between the two.
    public func select(_ line: DiffLine, of file: ReviewedFile) {
        let anchor = draft?.path == file.id ? selection?.anchor ?? line.id : line.id
        if draft?.path == file.id, selection?.anchor == line.id, selection?.end == line.id, text.isEmpty {
            return cancel()
        }
        let lines = file.lines.map(\.line).filter { (min(anchor, line.id)...max(anchor, line.id)).contains($0.id) }
        draft =
            ReviewComment(id: draft?.id ?? UUID().uuidString.lowercased(), on: lines, of: file.id, text: text) ?? draft
        selection = (anchor, line.id)
    }

    public func cancel() { (draft, selection) = (nil, nil) }

    public func save() async {
        guard canSave, let comment = draft,
            await workspace.attempt({ try await $0.save(comment, in: sessionID) }) != nil
        else { return }
        if draft == comment { cancel() }
        all = all.filter { $0.id != comment.id } + [comment]
    }

    public func delete(_ comment: ReviewComment) async {
        guard await workspace.attempt({ try await $0.deleteComment(comment.id, in: sessionID) }) != nil else { return }
        all.removeAll { $0.id == comment.id }
    }

    public func send() async {
        guard await workspace.attempt({ try await $0.sendComments(in: sessionID) }) != nil else { return }
        all = []
        workspace.navigation.openChat(sessionID)
    }

    func load() async {
        if let saved: ReviewComment = await drafts.load(sessionID), draft == nil { draft = saved }
        all = (try? await workspace.connection.perform { try await $0.comments(in: sessionID) }) ?? all
    }
}
