import Foundation
import ILSCore
import ILSHistory
import ILSShared

/// Takes the snapshots before and after turns, and works out what each turn changed.
package struct TurnRecorder: Sendable {
    package let snapshots: Snapshots
    let store: TurnStore
    let catalog: SessionCatalog
    let clock: any TimeSource

    /// Takes the snapshot before a turn. `isInTime` is asked as soon as that is complete, and says whether no tool has
    /// run yet.
    package func begin(
        _ messageID: String?, in sessionID: String, folder path: String, isInTime: @Sendable () -> Bool
    ) async -> RecordedTurn {
        var turn = RecordedTurn(sessionID: sessionID, messageID: messageID, folder: path, startedAt: clock.now)
        do {
            let taken = try await snapshots.take(of: path)
            turn.wasOvertaken = !isInTime()
            (turn.folder, turn.before, turn.headBefore) = (taken.folder, taken.snapshot, taken.head)
        } catch {
            _ = isInTime()
            turn.problem = error.note
        }
        store.save(turn)
        return turn
    }

    /// Begins a turn that follows another without a pause. It starts from that one's last snapshot, so that it includes
    /// what a subagent in the background did in between.
    package func begin(_ messageID: String?, following last: RecordedTurn, wasOvertaken: Bool) -> RecordedTurn {
        var turn = RecordedTurn(
            sessionID: last.sessionID, messageID: messageID, folder: last.folder, startedAt: clock.now)
        (turn.before, turn.headBefore, turn.problem) = (last.after, last.headAfter, last.problem)
        turn.wasOvertaken = wasOvertaken && last.after != nil
        store.save(turn)
        return turn
    }

    /// Takes the snapshot after a turn. One that used no tools has changed nothing, and needs none.
    package func end(_ begun: RecordedTurn, usedTools: Bool, unseen: Bool = false) async -> RecordedTurn {
        var turn = begun
        (turn.endedAt, turn.endedUnseen) = (clock.now, unseen)
        if usedTools {
            do { try await measure(&turn) } catch {
                turn.problem = (error as? SnapshotRefusal)?.note ?? APIError.sentence(for: error)
            }
            var changes = turn.changes ?? TurnChanges()
            changes.note = turn.gaps.isEmpty ? nil : turn.gaps.joined(separator: " ")
            turn.changes = changes == TurnChanges() ? nil : changes
        } else {
            (turn.after, turn.headAfter, turn.wasOvertaken) = (turn.before, turn.headBefore, false)
        }
        store.save(turn)
        return turn
    }

    /// For a turn whose messages became known only after its end.
    package func save(_ turn: RecordedTurn) { store.save(turn) }

    /// The prompt that began the turn in which Claude took this one. It is another if this one was queued.
    package func firstPrompt(ofTurnWith prompt: Message, in sessionID: String) async throws -> String {
        guard try await store.all(withPromptOrReply: prompt.id).isEmpty else { return prompt.id }
        let around = try await store.all(inSession: sessionID).last {
            $0.startedAt <= prompt.createdAt && prompt.createdAt <= $0.endedAt ?? .distantFuture
        }
        return around?.messageID ?? prompt.id
    }

    /// The turns that an earlier server began and did not see the end of.
    package func unfinished() async -> [RecordedTurn] { (try? await store.unfinished()) ?? [] }

    /// Gives each turn's last reply its `changes`.
    package func addChanges(to messages: inout [Message]) async throws {
        for turn in try await store.all(shownAt: messages.map(\.id)) where turn.changes != nil {
            guard let index = messages.lastIndex(where: { $0.id == turn.replyID ?? turn.messageID }) else { continue }
            messages[index].changes = turn.changes
        }
    }

    /// For a change to a folder's files, which would become part of any turn that is running there.
    func checkNobodyWorks(in folder: String) async throws {
        let sessions = try await store.all(in: folder, endingAfter: .distantFuture).compactMap {
            catalog.session($0.sessionID)
        }
        guard let working = sessions.first(where: \.status.isBusy) else { return }
        throw APIError(.conflict, "“\(working.title)” is working in \(folder). Try again when it has finished.")
    }

    private func measure(_ turn: inout RecordedTurn) async throws {
        guard let before = turn.before else { return }
        let taken = try await snapshots.take(of: turn.folder, endsTurn: true)
        // `git init` in a folder above, or the removal of `.git`, makes it another folder's snapshot.
        guard taken.snapshot.store == before.store, taken.folder == turn.folder else {
            throw SnapshotRefusal(reason: "the folder became part of another repository")
        }
        (turn.after, turn.headAfter) = (taken.snapshot, taken.head)
        guard taken.snapshot != before else { return }
        let comparison = try await snapshots.compare(before, taken.snapshot)
        let differences = try await comparison.differences(findingRenames: true)
        var changes = TurnChanges()
        changes.files = differences.count
        changes.insertions = differences.compactMap(\.insertions).reduce(0, +)
        changes.deletions = differences.compactMap(\.deletions).reduce(0, +)
        (turn.changes, turn.leftOut) = (changes, Array(comparison.changedWithoutContent.prefix(4)))
        turn.wasShared = try await store.all(in: turn.folder, endingAfter: turn.startedAt).contains { [turn] in
            $0.sessionID != turn.sessionID && ($0.endedAt == nil || $0.mayHaveChangedFiles)
        }
    }
}
