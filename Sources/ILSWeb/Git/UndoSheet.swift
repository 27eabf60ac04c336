import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// Shows which files an undo would put back, and afterwards what it did, as the contents of the page's sheet.
struct UndoSheet {
    /// `paths` is present only if the user has changed a tick.
    private struct Ticks: Decodable {
        var paths: [String]?
    }

    let sessions: SessionGateway

    func preview(_ call: Call) async throws -> HTTPResponse {
        let (session, target) = (try await sessions.session(call.id), target(of: call))
        let preview = try await run(target, paths: nil, in: session, isPreview: true)
        let source =
            call.request.path + "?"
            + call.request.query.map { "\(PercentEncoding.encode($0))=\(PercentEncoding.encode($1))" }.joined(
                separator: "&")
        return .html(
            Tag.form(.class("stack"), .data("undoes", source)) {
                Tag.h2(.id("sheet-title")) { target.title }
                Tag.p { target.explanation }
                for note in preview.notes ?? [] { Component.caution(note) }
                Tag.strong { preview.summary }
                Tag.div(.class("ticks")) {
                    for path in preview.skipped ?? [] { tick(path, isSkipped: true, in: session) }
                    for path in preview.files { tick(path, isSkipped: false, in: session) }
                }
                Tag.div(.class("choices")) {
                    Component.closeButton("Cancel")
                    if !preview.files.isEmpty || preview.skipped != nil {
                        Tag.button(.class("button primary")) { target.button }
                    }
                }
            })
    }

    func carryOut(_ call: Call) async throws -> HTTPResponse {
        let (session, ticks) = (try await sessions.session(call.id), try RequestJSON.decode(call.request.body) as Ticks)
        let result = try await run(target(of: call), paths: ticks.paths, in: session, isPreview: false)
        return .html(
            Tag.div(.class("stack")) {
                Tag.h2(.id("sheet-title"), .role("status")) { result.outcome }
                for note in result.notes ?? [] { Component.caution(note) }
                Tag.div(.class("choices")) {
                    if let id = result.undoId {
                        Tag.button(.class("button"), .data("sheet", address(call.request.path, ["undoId": id]))) {
                            ReviewPhrase.restore
                        }
                    }
                    Tag.button(.class("button primary"), .data("closes-dialog")) { "Done" }
                }
            })
    }

    private func target(of call: Call) -> UndoTarget {
        call.text("undoId").map { .pastRewind(id: $0) } ?? .rewind(call.rewindRequest)
    }

    private func run(_ target: UndoTarget, paths: [String]?, in session: Session, isPreview: Bool) async throws
        -> Rewind
    {
        switch target {
        case .rewind(var request):
            request.paths = paths
            return try await sessions.rewindFiles(request, in: session.id, isPreview: isPreview)
        case .pastRewind(let id):
            return try await sessions.undoRewind(
                RewindUndoRequest(undoId: id, paths: paths), in: session.id, isPreview: isPreview)
        }
    }

    private func tick(_ path: String, isSkipped: Bool, in session: Session) -> HTML {
        Tag.label(.class("option")) {
            Tag.input(.type("checkbox"), .value(path), .flag("checked", !isSkipped))
            Tag.span {
                Tag.code { Rewind.name(of: path, in: session.projectPath) }
                if isSkipped { Tag.small { UndoTarget.changedSince } }
            }
        }
    }
}
