import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One changed file: whether it goes into the commit, and its diff once that is asked for.
@MainActor @Observable
public final class ReviewedFile: Identifiable {
    public struct Line: Identifiable, Sendable {
        /// Unique among all files, whose lines share one lazy list.
        public let id: String
        public let line: DiffLine
        /// The hunk that begins here, if it can be undone by itself.
        public let hunk: String?
    }

    public nonisolated let id: String
    public private(set) var file: GitFile
    public var isIncluded: Bool
    public private(set) var isOpen = false
    public private(set) var lines: [Line] = []
    public private(set) var note: String?
    public private(set) var pictures: [PictureSide: Data] = [:]
    public private(set) var state = LoadState.loading
    public private(set) var hasMaskedSecrets = false
    public private(set) var showsSecrets = false

    private let sessionID: String
    private let workspace: Workspace
    private var query: ChangeQuery
    private var context: Int?
    private var widerContext: Int?
    /// By `DiffLine.id`.
    private var colours: [Int: AttributedString] = [:]

    init(_ file: GitFile, query: ChangeQuery, sessionID: String, in workspace: Workspace) {
        (id, isIncluded) = (file.path, file.mayHoldSecrets != true)
        (self.file, self.query, self.sessionID, self.workspace) = (file, query, sessionID, workspace)
    }

    public var isViewed: Bool { file.isViewed == true }
    public var hasMoreContext: Bool { widerContext != nil }

    public func toggleOpen() async {
        isOpen.toggle()
        if isOpen { await load() }
    }

    /// A file that is marked as viewed closes.
    public func toggleViewed() async {
        let isViewed = !isViewed
        guard await workspace.attempt({ try await $0.setViewed(isViewed, file: file, in: sessionID) }) != nil else {
            return
        }
        (file.isViewed, isOpen) = (isViewed, isOpen && !isViewed)
    }

    public func toggleSecrets() async {
        showsSecrets.toggle()
        await load()
    }

    public func showMoreContext() async {
        context = widerContext ?? context
        await load()
    }

    public func load() async {
        do {
            let diff = try await workspace.connection.perform {
                try await $0.diff(of: id, query, in: sessionID, context: context, reveal: showsSecrets)
            }
            (hasMaskedSecrets, widerContext) = (diff.isMasked == true, diff.widerContext(than: context))
            (lines, colours, note, state) = (await Self.lines(of: diff, in: file), [:], diff.note, .loaded)
            for side in file.pictureSides where diff.isBinary || diff.isTruncated {
                pictures[side] = try? await workspace.connection.perform {
                    try await $0.picture(at: id, old: side == .before, query, in: sessionID)
                }
            }
            if !pictures.isEmpty { note = nil }
        } catch is CancellationError {
        } catch {
            // Clears the stale diff, which could be mistaken for what will be committed.
            (lines, note, state) = ([], nil, .failed(error.sentence))
        }
    }

    /// The line with its syntax colours, once `colour` has found them.
    public func text(of line: DiffLine) -> AttributedString { colours[line.id] ?? AttributedString(line.text) }

    /// Colours the old and the new text separately. `highlight` takes the code and the name of its language.
    public func colour(with highlight: @MainActor (String, String) async -> AttributedString?) async {
        let all = lines.map(\.line)
        for kind in [DiffLine.Kind.removed, .added] {
            let side = all.filter { $0.kind == kind || $0.kind == .unchanged }
            let code = side.map(\.text).joined(separator: "\n")
            let coloured = CodeHighlighting.apply(await highlight(code, file.language), to: code)
            guard lines.map(\.line) == all else { return }
            let parts = coloured.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
            for (line, part) in zip(side, parts) {
                colours[line.id] = AttributedString(coloured[part.startIndex..<part.endIndex])
            }
        }
    }

    func update(_ file: GitFile, query: ChangeQuery) { (self.file, self.query) = (file, query) }

    private nonisolated static func lines(of diff: GitDiff, in file: GitFile) async -> [Line] {
        let hunks = Dictionary(uniqueKeysWithValues: diff.hunksToUndo(in: file).map { ($0.firstLine, $0.id) })
        return diff.lines.map { Line(id: "/\($0.id)/\(diff.path)", line: $0, hunk: hunks[$0.id]) }
    }
}

extension DiffLine {
    /// Where its changed words are in `text`, which must have the same characters as the line.
    public func changedRanges(in text: AttributedString) -> [Range<AttributedString.Index>] {
        let scalars = text.unicodeScalars
        return changedWords.filter { $0.upperBound <= scalars.count }.map {
            scalars.index(
                scalars.startIndex, offsetBy: $0.lowerBound)..<scalars.index(
                    scalars.startIndex, offsetBy: $0.upperBound)
        }
    }
}
