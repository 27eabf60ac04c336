import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Puts files back as they were. It first copies whatever it overwrites, so that each rewind can be undone in turn.
/// It never touches a repository's branches or its index.
package struct UndoService: Sendable {
    /// What Claude Code's own checkpoint of a prompt can put back: the files that its editing tools changed.
    package struct Checkpoint: Sendable {
        let preview: Rewind
        /// When Claude was working since that prompt. A file that was last written at another time is someone else's.
        let workingTimes: [ClosedRange<Date>]
        let restore: @Sendable () async throws -> Void

        package init(
            preview: Rewind, workingTimes: [ClosedRange<Date>], restore: @escaping @Sendable () async throws -> Void
        ) {
            (self.preview, self.workingTimes, self.restore) = (preview, workingTimes, restore)
        }
    }

    let review: ReviewService
    let clock: any TimeSource
    /// Serializes rewinds, since two sessions can share a folder.
    private let rewinding = AsyncLock()

    private static let historyLimit = 50

    init(review: ReviewService, clock: any TimeSource) { (self.review, self.clock) = (review, clock) }

    private var snapshots: Snapshots { review.snapshots }

    /// Whether snapshots can put back the turn that this prompt began.
    package func canRewind(to promptID: String) async throws -> Bool {
        try await review.turns.all(withPromptOrReply: promptID).first?.canBeUndone == true
    }

    /// Puts the files back as they were before a prompt. `isInConversation` tells which of a parent's turns a fork has.
    package func rewind(
        _ request: RewindRequest, to promptID: String, in session: Session, checkpoint: Checkpoint?, isPreview: Bool,
        isInConversation: @Sendable (_ messageID: String) -> Bool
    ) async throws -> Rewind {
        try await carryOut(paths: request.paths, in: session, checkpoint: checkpoint, isPreview: isPreview) { scratch in
            var plan = try await emptyPlan(for: session)
            var present: [Snapshots.Taken] = []
            if let first = try await review.turns.all(withPromptOrReply: promptID).first, first.canBeUndone {
                var turns = try await review.turns.all(inSession: session.id)
                if first.sessionID != session.id {
                    let inherited = try await review.turns.all(inSession: first.sessionID)
                    turns = inherited.filter { $0.messageID.map(isInConversation) == true } + turns
                }
                let earlier = turns.last { $0.startedAt < first.startedAt && $0.mayHaveChangedFiles }
                if earlier?.messageID.map(isInConversation) == false {
                    plan.notes.append("What an earlier attempt changed stays. Undo it in Changes, under Session.")
                }
                present = try await add(turns.filter { $0.startedAt >= first.startedAt }, to: &plan, scratch: scratch)
            }
            if let checkpoint { try await add(checkpoint, to: &plan, present: present, in: session) }
            return plan
        }
    }

    /// Undoes what a review shows, or one file or hunk of it.
    package func undo(_ request: RewindRequest, of query: ChangeQuery, in session: Session, isPreview: Bool)
        async throws -> Rewind
    {
        guard request.path != nil || (request.hunk == nil && query.since == .turn) else {
            throw APIError(.validation, "Give the path of a file. Only a turn can be undone as a whole.")
        }
        return try await carryOut(paths: request.paths, in: session, isPreview: isPreview) { scratch in
            let subject = try await review.subject(of: query, in: session)
            guard let comparison = subject.comparison else {
                throw APIError(.conflict, subject.notes.first ?? "This session has not changed any file.")
            }
            let turns = try await review.turns.all(inSession: session.id).filter { $0.folder == comparison.folder }
            let start = (comparison as? SnapshotComparison)?.old.snapshot
            guard subject.turn?.wasOvertaken != true, !turns.contains(where: { $0.wasOvertaken && $0.before == start })
            else {
                throw APIError(
                    .conflict,
                    "A tool ran before this turn’s snapshot was ready, so the snapshot cannot be restored. Rewind files can still put back Claude’s edits."
                )
            }
            guard await offload({ Files.isFolder(comparison.folder) }) else {
                throw APIError(.conflict, Self.note(onMissing: comparison.folder))
            }
            try await review.git.trust.require(comparison.folder)
            var plan = try await emptyPlan(for: session)
            plan.notes = subject.turn.map(Self.notes) ?? []
            let file = if let path = request.path { try await comparison.file(at: path) } else { GitFile?.none }
            let paths = file.map { [$0.path, $0.oldPath].compactMap(\.self) }
            if let file, let hunk = request.hunk {
                let git = try await GitRunner(in: snapshots.data.emptyFolder, settings: review.git.settings)
                try await plan.add(
                    hunk: hunk, of: file, in: comparison, isTurn: subject.turn?.endedAt != nil, git: git,
                    scratch: scratch)
            } else if let pair = comparison as? SnapshotComparison {
                let now = try await snapshots.require(of: pair.folder).snapshot
                let step = UndoPlan.Step(comparison: pair, isDoubtful: subject.turn?.endedUnseen == true)
                try await plan.add([step], now: now, only: paths.map { Set($0.map(\.exactKey)) }, scratch: scratch)
            } else if let file, let paths {
                try await add(file, at: paths, of: comparison, to: &plan)
            }
            // Unlike a turn's, these diffs can hold the user's own edits.
            if subject.turn == nil, request.hunk == nil, let paths,
                try await !isWork(of: turns, at: paths, in: comparison.folder, since: start)
            {
                for index in plan.items.indices { plan.items[index].hasChangedSince = true }
            }
            return plan
        }
    }

    /// Newest first.
    package func pastRewinds(in session: Session) async throws -> [PastRewind] {
        try await records(in: session).reversed().map {
            PastRewind(id: $0.id, files: $0.paths, createdAt: $0.createdAt)
        }
    }

    /// Brings back what a rewind overwrote. That is a rewind like any other, so it can be undone too.
    package func undoRewind(_ request: RewindUndoRequest, in session: Session, isPreview: Bool) async throws -> Rewind {
        try await carryOut(paths: request.paths, in: session, isPreview: isPreview) { _ in
            let wanted = try request.undoId.map { try Identifier.parse($0, as: "undoId") }
            guard let record = try await records(in: session).last(where: { wanted == nil || $0.id == wanted }) else {
                throw APIError(
                    wanted == nil ? .conflict : .notFound,
                    "There is no such rewind to undo. Rewinds are kept for 30 days.")
            }
            let items = await offload {
                record.paths.compactMap { path -> UndoPlan.Item? in
                    let (source, present) = (
                        FileRestorer.restoring(path, from: copies(of: record)).source,
                        FileRestorer.fingerprint(of: path)
                    )
                    guard present != FileRestorer.fingerprint(of: source) else { return nil }
                    return UndoPlan.Item(
                        path: path, source: .file(source),
                        hasChangedSince: record.fingerprints[path.exactKey] != present)
                }
            }
            return UndoPlan(items: items)
        }
    }

    private func emptyPlan(for session: Session) async throws -> UndoPlan {
        let fingerprints = try await records(in: session).filter { $0.holdsNoEdits == true }.flatMap(\.fingerprints)
        return UndoPlan(partlyUndone: Dictionary(fingerprints.map { ($0.key, $0.value) }) { $1 })
    }

    private static func note(onMissing folder: String) -> String {
        "Claude worked in \(folder), which no longer exists. If that work was merged, ask Claude to revert it."
    }

    /// Returns the present state of each folder that the turns worked in.
    private func add(_ turns: [RecordedTurn], to plan: inout UndoPlan, scratch: String) async throws -> [Snapshots
        .Taken]
    {
        var present: [Snapshots.Taken] = []
        for (folder, own) in Dictionary(grouping: turns, by: \.folder) {
            guard await offload({ Files.isFolder(folder) }) else {
                if own.contains(where: \.mayHaveChangedFiles) { plan.notes.append(Self.note(onMissing: folder)) }
                continue
            }
            let now = try await snapshots.require(of: folder)
            var steps: [UndoPlan.Step] = []
            for turn in own {
                plan.notes += Self.notes(on: turn)
                guard let before = turn.before, let after = turn.after, turn.canBeUndone, before != after,
                    after.store == now.snapshot.store
                else { continue }
                steps.append(
                    UndoPlan.Step(comparison: try await snapshots.compare(before, after), isDoubtful: turn.endedUnseen))
            }
            try await plan.add(steps, now: now.snapshot, scratch: scratch)
            present.append(now)
        }
        return present
    }

    /// Adds the files that only the checkpoint has, such as ignored ones.
    private func add(_ checkpoint: Checkpoint, to plan: inout UndoPlan, present: [Snapshots.Taken], in session: Session)
        async throws
    {
        let listed = await Self.realPaths(in: checkpoint)
        let planned = plan.items.filter { listed.contains($0.path) }
        let extra = listed.subtracting(planned.map(\.path)).sorted()
        // The snapshots show that no turn since has changed these.
        var changedByOthers: Set<String> = []
        for now in present {
            let inside = extra.compactMap { $0.path(below: now.folder) }
            let entries = try await snapshots.store(named: now.snapshot.store).git.entries(
                inside, in: now.snapshot.tree)
            changedByOthers.formUnion(entries.map { "\(now.folder)/\($0.path)" })
        }
        let earlier = try await records(in: session)
        var items = await offload { [changedByOthers] in
            extra.map { path in
                let time = Files.info(path)?.modifiedAt
                let isClaudes = time.map { time in checkpoint.workingTimes.contains { $0.contains(time) } } ?? true
                let isRewound =
                    earlier.last { $0.paths.contains(path) }?.fingerprints[path.exactKey]
                    == FileRestorer.fingerprint(of: path)
                return UndoPlan.Item(
                    path: path, source: .checkpoint,
                    hasChangedSince: changedByOthers.contains(path) || !(isClaudes || isRewound))
            }
        }
        // Claude Code counts lines only for all of its files together.
        if !items.isEmpty, !items.contains(where: \.hasChangedSince) {
            items[0].insertions = max(0, planned.reduce(checkpoint.preview.insertions) { $0 - $1.insertions })
            items[0].deletions = max(0, planned.reduce(checkpoint.preview.deletions) { $0 - $1.deletions })
        }
        plan.items += items
    }

    /// Whether these turns made the files what they are now, and with `start`, did so without anyone else's edits.
    private func isWork(of turns: [RecordedTurn], at paths: [String], in folder: String, since start: Snapshot?)
        async throws -> Bool
    {
        guard let now = try? await snapshots.take(of: folder).snapshot else { return false }
        let git = try await snapshots.store(named: now.store).git
        let state = { (snapshot: Snapshot) in try await git.entries(paths, in: snapshot.tree).map(\.indexLine) }
        var reached = if let start { try await state(start) } else { [String]?.none }
        for turn in turns where turn.canBeUndone && turn.mayHaveChangedFiles {
            guard let before = turn.before, let after = turn.after, after.store == now.store else { continue }
            let (old, new) = try await (state(before), state(after))
            if old != new, start == nil || old == reached { reached = new }
        }
        return try await reached == state(now)
    }

    /// Adds a file that goes back to what a commit has.
    private func add(_ file: GitFile, at paths: [String], of comparison: any Comparison, to plan: inout UndoPlan)
        async throws
    {
        guard await offload({ Files.Entry("\(comparison.folder)/\(file.path)")?.kind != .folder }) else {
            throw APIError(.conflict, "\(file.path) is a repository of its own, so it cannot be undone here.")
        }
        plan.comparisons = [comparison]
        plan.items = paths.map {
            UndoPlan.Item(path: "\(comparison.folder)/\($0)", source: .comparison(index: 0, path: $0))
        }
        (plan.items[0].insertions, plan.items[0].deletions) = (file.deletions ?? 0, file.insertions ?? 0)
    }

    private func carryOut(
        paths: [String]?, in session: Session, checkpoint: Checkpoint? = nil, isPreview: Bool,
        planning: (_ scratch: String) async throws -> UndoPlan
    ) async throws -> Rewind {
        try await rewinding.withLock {
            try await snapshots.data.withScratchPath { scratch in
                var plan = try await planning(scratch)
                let (chosen, skipped) = try plan.chosen(paths)
                guard !isPreview, !chosen.isEmpty else { return plan.result(chosen: chosen, skipped: skipped) }
                let replacements = try await plan.replacements(for: chosen, scratch: scratch)
                // In a task of its own, since a client that disconnects must not leave it half done.
                let (id, problems) = try await Task {
                    try await replace(chosen, with: replacements, checkpoint: checkpoint, in: session)
                }.value
                plan.notes += problems.values.sorted().prefix(10)
                var rewind = plan.result(chosen: chosen.filter { problems[$0.path] == nil }, skipped: skipped)
                rewind.undoId = id
                // This tells the checks whether their results still hold.
                _ = try? await snapshots.take(of: session.projectPath)
                return rewind
            }
        }
    }

    /// The checkpoint restores the items that have no replacement.
    private func replace(
        _ items: [UndoPlan.Item], with replacements: [FileRestorer.Replacement], checkpoint: Checkpoint?,
        in session: Session
    ) async throws -> (id: String, problems: [String: String]) {
        let paths = items.map(\.path)
        let checkpoint = paths.count > replacements.count ? checkpoint : nil
        // It restores all of its files or none, so the others are put back afterwards.
        let bystanders =
            if let checkpoint { await Self.realPaths(in: checkpoint).subtracting(paths) } else { Set<String>() }
        var record = RewindRecord(createdAt: clock.now, paths: (paths + bystanders).sorted())
        record.holdsNoEdits = items.allSatisfy(\.holdsNoEdits) ? true : nil
        let copies = copies(of: record)
        do {
            try await offload { [record] in try FileRestorer.backUp(record.paths, to: copies) }
            try await save(record, in: session)
        } catch {
            await offload { Files.discard(copies) }
            throw APIError(
                .conflict,
                "Nothing was changed, since the files could not be saved first. \(APIError.sentence(for: error))")
        }
        do { try await checkpoint?.restore() } catch {
            _ = await offload {
                FileRestorer.apply(
                    bystanders.map { FileRestorer.restoring($0, from: copies) }, keeping: session.projectPath)
            }
            throw error
        }
        let problems = await offload {
            FileRestorer.apply(
                replacements + bystanders.map { FileRestorer.restoring($0, from: copies) }, keeping: session.projectPath
            )
        }
        record.paths.removeAll { bystanders.contains($0) && problems[$0] == nil }
        record.fingerprints = await offload { [record] in
            Dictionary(record.paths.map { ($0.exactKey, FileRestorer.fingerprint(of: $0)) }) { $1 }
        }
        try await save(record, in: session)
        return (record.id, problems)
    }

    private func save(_ record: RewindRecord, in session: Session) async throws {
        try await review.reviews.update(session.id) {
            $0.rewinds = $0.rewinds.filter { $0.id != record.id }.suffix(Self.historyLimit - 1) + [record]
        }
    }

    /// Those whose copies still exist.
    private func records(in session: Session) async throws -> [RewindRecord] {
        let records = try await review.reviews.review(of: session.id).rewinds
        return await offload { records.filter { Files.isFolder(copies(of: $0)) } }
    }

    /// Deletes the copies of the files that a session's undos have overwritten.
    package func removeCopies(of sessionID: String) async throws {
        let folders = try await review.reviews.review(of: sessionID).rewinds.map(copies)
        try await offload { try folders.forEach(Files.remove) }
    }

    private func copies(of record: RewindRecord) -> String { "\(snapshots.data.rewoundFiles)/\(record.id)" }

    private static func realPaths(in checkpoint: Checkpoint) async -> Set<String> {
        await offload { Set(checkpoint.preview.files.map(Files.realPath)) }
    }

    private static func notes(on turn: RecordedTurn) -> [String] {
        let commits =
            "Claude made commits or switched branches. No branch is moved, so what is put back shows as uncommitted changes."
        return turn.gaps + turn.doubts + (turn.movedBranch ? [commits] : [])
    }
}
