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
        /// Nil for a heading.
        public let quote: String?
    }

    public nonisolated let id: String
    public internal(set) var file: GitFile
    public var isIncluded: Bool
    public private(set) var isOpen = false
    public private(set) var lines: [Line] = []
    public private(set) var note: String?
    public private(set) var state = LoadState.loading
    public private(set) var hasMaskedSecrets = false
    public private(set) var showsSecrets = false

    private let projectID: String
    private let connection: Connection

    init(_ file: GitFile, projectID: String, connection: Connection) {
        id = file.path
        isIncluded = file.mayHoldSecrets != true
        self.file = file
        self.projectID = projectID
        self.connection = connection
    }

    public func toggleOpen() async {
        isOpen.toggle()
        if isOpen { await load() }
    }

    public func toggleSecrets() async {
        showsSecrets.toggle()
        await load()
    }

    public func load() async {
        do {
            let diff = try await connection.perform {
                try await $0.gitDiff(of: id, in: projectID, reveal: showsSecrets)
            }
            hasMaskedSecrets = diff.isMasked == true
            (lines, note, state) = (await Self.lines(of: diff), diff.note, .loaded)
        } catch is CancellationError {
        } catch {
            // Clears the stale diff, which could be mistaken for what will be committed.
            (lines, note, state) = ([], nil, .failed(error.sentence))
        }
    }

    private nonisolated static func lines(of diff: GitDiff) async -> [Line] {
        diff.lines.map {
            Line(id: "/\($0.id)/\(diff.path)", line: $0, quote: $0.kind == .heading ? nil : diff.quote(of: $0))
        }
    }
}
