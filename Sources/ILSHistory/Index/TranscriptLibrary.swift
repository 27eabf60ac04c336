import ClaudeCode
import HostSystem

/// Opens transcripts: with the index's help as far as it has come, and otherwise from the disk.
package struct TranscriptLibrary: Sendable {
    package let folders: TranscriptFolders
    package let catalog: SessionCatalog
    let indexer: Indexer

    package func name(of claudeID: String, startedIn folder: String? = nil) async -> TranscriptName? {
        await offload {
            let known = catalog.transcript(of: claudeID)?.name
            return known.flatMap { folders.locate($0) == nil ? nil : $0 }
                ?? folders.name(ofSession: claudeID, startedIn: folder)
        }
    }

    /// It may be behind its file until it is refreshed.
    package func transcript(named name: TranscriptName) async -> Transcript {
        let path = folders.path(of: name, isOnlyKept: false)
        guard let file = catalog.file(named: name),
            let outline = try? await indexer.reading({ try await $0.outline(of: file) })
        else { return Transcript(path: path) }
        return Transcript(path: path, rows: outline.rows, mark: outline.mark)
    }

    /// Reads the facts from the file as it is now. Nil if there is no transcript.
    package func facts(of claudeID: String) async throws -> TranscriptFacts? {
        guard let name = await name(of: claudeID) else { return nil }
        return try await offload {
            guard let path = folders.locate(name)?.path else { return nil }
            let known = catalog.file(named: name)
            var (mark, facts, hasMore) = (known?.mark ?? ReadMark(), known?.facts ?? TranscriptFacts(), true)
            while hasMore {
                let digest = try TranscriptDigest(
                    of: path, in: name.project, after: mark, facts: facts, budget: 8 << 20)
                mark = digest.mark
                facts = digest.facts
                hasMore = digest.hasMore
            }
            return facts
        }
    }
}
