import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSShared

/// Adds the routes for reviewing a session's changes, commenting on them and undoing them.
struct ReviewRoutes: Sendable {
    let sessions: SessionService
    let chat: ChatService
    let review: ReviewService
    let comments: CommentService
    let undo: UndoService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.changes) { call, _ in try await review.changes(in: sessions.session(call.id), query(of: call))
        }
        router.add(Routes.changeDiff) { call, _ in
            try await review.diff(
                of: call.text("path") ?? "", in: sessions.session(call.id), query(of: call),
                context: call.diffContext(),
                revealing: call.reveals)
        }
        router.add(responding: Routes.changePicture) { call, _ in
            let picture = try await review.picture(
                at: call.text("path") ?? "", old: call.flag("old"), in: sessions.session(call.id), query(of: call))
            return HTTPResponse(contentType: picture.mediaType, bytes: picture.bytes)
        }
        router.add(Routes.markSeen) { call, request in
            try await review.markSeen(request.seenMark, in: sessions.session(call.id))
            return Acknowledgement()
        }
        router.add(Routes.markViewed) { call, request in
            try await review.markViewed(request, in: sessions.session(call.id))
            return Acknowledgement()
        }
        addCommentRoutes(to: &router)
        addRewindRoutes(to: &router)
    }

    private func addCommentRoutes(to router: inout Router<Handler>) {
        router.add(Routes.comments) { call, _ in
            Page(of: try await comments.all(in: sessions.session(call.id)), in: try call.window(usual: 200))
        }
        router.add(Routes.saveComment) { call, comment in
            try await comments.save(comment, in: sessions.session(call.id))
        }
        router.add(Routes.deleteComment) { call, _ in
            try await comments.delete(call.text("commentId") ?? "", in: sessions.session(call.id))
            return Deletion()
        }
        router.add(Routes.sendComments) { call, _ in try await comments.send(in: sessions.session(call.id)) }
    }

    private func addRewindRoutes(to router: inout Router<Handler>) {
        router.add(Routes.previewRewind) { call, _ in
            try await chat.rewindFiles(call.rewindRequest, in: call.id, isPreview: true)
        }
        router.add(Routes.rewind) { call, request in try await chat.rewindFiles(request, in: call.id, isPreview: false)
        }
        router.add(Routes.pastRewinds) { call, _ in
            Page(of: try await undo.pastRewinds(in: sessions.session(call.id)), in: try call.window())
        }
        router.add(Routes.previewRewindUndo) { call, _ in
            try await chat.undoRewind(RewindUndoRequest(undoId: call.text("undoId")), in: call.id, isPreview: true)
        }
        router.add(Routes.undoRewind) { call, request in
            try await chat.undoRewind(request, in: call.id, isPreview: false)
        }
    }

    private func query(of call: Call) async throws -> ChangeQuery {
        try await chat.resolved(call.changeQuery, in: call.id)
    }
}
