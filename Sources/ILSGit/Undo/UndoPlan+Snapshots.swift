import Foundation
import HostSystem
import ILSShared

extension UndoPlan {
    /// One stretch of changes to undo.
    struct Step: Sendable {
        let comparison: SnapshotComparison
        /// Whether it may hold the user's own edits too.
        var isDoubtful = false
    }

    /// What the steps did to one file.
    private struct History {
        let path: String
        let firstStep: Int
        let original: FileState?
        /// The states that the steps started from or left.
        var known: Set<FileState?>
        var hasOtherEdits: Bool
    }

    /// Adds what it takes to put each file back as it was before the first of these steps that changed it. The steps are
    /// in order, and of the folder that `now` is of. `only` limits it to the relative paths with these `exactKey`s.
    mutating func add(_ steps: [Step], now: Snapshot, only: Set<String>? = nil, scratch: String) async throws {
        var histories: [String: History] = [:]
        for (index, step) in steps.enumerated() {
            let differences = try await step.comparison.differences(findingRenames: false).filter {
                only?.contains($0.path.exactKey) != false
            }
            let added = differences.filter { $0.old == nil && histories[$0.path.exactKey] == nil }.map(\.path)
            let mayHaveExisted = try await step.comparison.ignoredBefore(
                among: added, scratch: "\(scratch)/rules-\(comparisons.count)-\(index)")
            for difference in differences {
                var history =
                    histories[difference.path.exactKey]
                    ?? History(
                        path: difference.path, firstStep: index, original: difference.old, known: [difference.old],
                        hasOtherEdits: mayHaveExisted.contains(difference.path))
                history.hasOtherEdits =
                    history.hasOtherEdits || step.isDoubtful || !history.known.contains(difference.old)
                history.known.insert(difference.new)
                histories[difference.path.exactKey] = history
            }
        }
        for (index, group) in Dictionary(grouping: histories.values, by: \.firstStep) {
            try await add(group, from: steps[index].comparison, now: now)
        }
    }

    private mutating func add(
        _ histories: [History], from start: SnapshotComparison, now: Snapshot
    )
        async throws
    {
        let since = try await SnapshotComparison(from: start.old.snapshot.commit, to: now.commit, in: start.store)
        let differences = Dictionary(try await since.differences(findingRenames: false).map { ($0.path.exactKey, $0) })
        { $1 }
        // A file that git ignores by now is in no snapshot, and may still be there.
        let unlisted = histories.map(\.path).filter {
            differences[$0.exactKey].map { $0.new == nil } ?? !since.new.details.covers($0)
        }
        let unknown = await offload { Set(unlisted.filter { FileRestorer.holdsFile("\(since.folder)/\($0)") }) }
        comparisons.append(start)
        for history in histories {
            let (path, difference) = (history.path, differences[history.path.exactKey])
            let isMissing = !since.new.details.covers(path) && history.original != nil
            guard difference != nil || unknown.contains(path) || isMissing else { continue }
            let isPartlyUndone = await isPartlyUndone("\(since.folder)/\(path)")
            items.append(
                Item(
                    path: "\(since.folder)/\(path)", source: .comparison(index: comparisons.count - 1, path: path),
                    hasChangedSince: history.hasOtherEdits || unknown.contains(path)
                        || !(history.known.contains(difference?.new) || isPartlyUndone),
                    insertions: difference?.deletions ?? 0, deletions: difference?.insertions ?? 0))
        }
    }
}
