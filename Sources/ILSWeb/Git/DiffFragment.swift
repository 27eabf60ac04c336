import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSMachine
import ILSPresentation
import ILSShared

/// One file's diff in a review. It comes without syntax colours first, and `review.js` then asks for it with them.
struct DiffFragment {
    let sessions: SessionGateway
    let highlighter: Highlighter

    func show(_ call: Call) async throws -> HTTPResponse {
        let (session, query) = try await (sessions.session(call.id), call.changeQuery)
        let file = GitFile(path: call.text("path") ?? "", status: GitFile.Status(rawValue: call.text("status") ?? ""))
        let context = try call.diffContext()
        let diff = try await sessions.diff(of: file.path, in: session, query, context: context, revealing: call.reveals)
        let lines = diff.lines
        if try call.flag("colours") {
            let styles = await styles(of: lines, language: file.language)
            return .html(
                HTML { for line in lines where line.kind != .heading { line.code(styles: styles[line.id] ?? []) } })
        }
        let source = { (context: Int?, reveals: Bool) in
            query.address(
                of: call.request.path,
                [
                    "path": file.path, "status": file.status.rawValue, "context": context.map(String.init),
                    "reveal": reveals ? "true" : nil,
                ])
        }
        let wider = diff.widerContext(than: context).map { source($0, call.reveals) }
        let hunks = Dictionary(
            uniqueKeysWithValues: diff.hunksToUndo(in: file).map { ($0.firstLine, $0.id) })
        let own = try await sessions.comments(in: session).filter { $0.path == file.path }
        return .html(
            Tag.div(.data("reloaded"), .data("diff", source(context, call.reveals))) {
                Tag.div(.class("lines"), .attribute("dir", "ltr")) {
                    for line in lines {
                        if let hunk = hunks[line.id] {
                            let undo = query.address(of: "\(session.page)/rewind", ["path": file.path, "hunk": hunk])
                            Tag.div(.class("hunk")) {
                                Tag.button(.class("plain"), .data("sheet", undo)) { ReviewPhrase.undoHunk }
                            }
                        }
                        row(for: line, wider: wider)
                        for comment in own where comment.belongs(under: line) { comment.html }
                    }
                    if let wider {
                        Tag.div(.class("heading")) {
                            Tag.button(.class("plain"), .data("loads", wider)) { ReviewPhrase.moreContext }
                        }
                    }
                }
                if diff.isBinary || diff.isTruncated, !file.pictureSides.isEmpty {
                    pictures(of: file, query, in: session)
                } else if let note = diff.note {
                    Tag.p(.class("notice neutral")) { note }
                }
                if diff.isMasked == true || call.reveals {
                    Tag.button(.class("button"), .data("loads", source(context, !call.reveals))) {
                        call.reveals ? Phrase.hideSecrets : Phrase.showSecrets
                    }
                }
            })
    }

    private func row(for line: DiffLine, wider: String?) -> HTML {
        guard line.kind != .heading else {
            guard let wider, line.text.hasPrefix("…") else { return Tag.div(.class("heading")) { line.cells } }
            return Tag.div(.class("heading")) {
                Tag.button(.class("plain title"), .data("loads", wider), .attribute("title", ReviewPhrase.moreContext))
                { line.text }
            }
        }
        // Not a button, whose text could not be selected.
        return Tag.div(
            .class(line.kind.rawValue), .role("button"), .attribute("tabindex", "0"),
            .data("line", "\(line.number ?? 0)")
        ) {
            Tag.small { "\(line.number ?? 0)" }
            Tag.span(.class("sign")) { line.sign }
            line.code(styles: [])
        }
    }

    private func pictures(of file: GitFile, _ query: ChangeQuery, in session: Session) -> HTML {
        Tag.div(.class("picture-sides")) {
            for side in file.pictureSides {
                let source = query.address(
                    of: "\(Route.prefix)\(session.page)/changes/picture",
                    ["path": file.path, "old": "\(side == .before)"])
                Tag.figure {
                    Tag.img(.attribute("src", source), .attribute("alt", "\(file.path), \(side.rawValue.lowercased())"))
                    Tag.figcaption { side.rawValue }
                }
            }
        }
    }

    /// For each line's id, the style of each of its Unicode scalars. The old and the new text are coloured separately.
    private func styles(of lines: [DiffLine], language: String) async -> [Int: [String?]] {
        var styles: [Int: [String?]] = [:]
        for kind in [DiffLine.Kind.removed, .added] where kind == .added || lines.contains(where: { $0.kind == kind }) {
            let side = lines.filter { $0.kind == kind || $0.kind == .unchanged }
            let tokens = await highlighter.tokens(of: side.map { $0.text + "\n" }.joined(), language: language) ?? []
            var all = tokens.flatMap {
                repeatElement(CodeHighlighting.style(of: $0.type), count: $0.value.unicodeScalars.count)
            }[...]
            for line in side {
                styles[line.id] = Array(all.prefix(line.text.unicodeScalars.count))
                all = all.dropFirst(line.text.unicodeScalars.count + 1)
            }
        }
        return styles
    }
}

extension DiffLine {
    fileprivate func code(styles: [String?]) -> HTML {
        guard !styles.isEmpty || !changedWords.isEmpty else { return Tag.code { text } }
        var runs: [(style: String, text: String.UnicodeScalarView)] = []
        for (index, scalar) in text.unicodeScalars.enumerated() {
            let syntax = index < styles.count ? styles[index] : nil
            let style = [syntax, changedWords.contains { $0.contains(index) } ? "word" : nil].compactMap(\.self).joined(
                separator: " ")
            if runs.last?.style != style { runs.append((style, String.UnicodeScalarView())) }
            runs[runs.count - 1].text.append(scalar)
        }
        return Tag.code {
            for run in runs {
                if run.style.isEmpty { String(run.text) } else { Tag.span(.class(run.style)) { String(run.text) } }
            }
        }
    }
}
