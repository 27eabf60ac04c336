import ClaudeCode
import HostSystem

/// The result of one read of a transcript.
struct FileReading: Sendable {
    let name: TranscriptName
    let known: IndexedFile?
    let isOnlyKept: Bool
    /// Nil if the file is gone.
    var digest: TranscriptDigest?

    /// Nil if nothing has changed. Blocks the calling thread.
    init?(of name: TranscriptName, known: IndexedFile?, in folders: TranscriptFolders, budget: Int) throws {
        let place = folders.locate(name)
        self.name = name
        self.known = known
        isOnlyKept = place?.isOnlyKept == true
        guard let place else {
            if known == nil { return nil }
            return
        }
        if known?.mark.isUpToDate(with: place.info) == true, known?.isOnlyKept == isOnlyKept { return nil }
        var digest = try TranscriptDigest(
            of: place.path, in: name.project, after: known?.mark ?? ReadMark(),
            facts: known?.facts ?? TranscriptFacts(),
            budget: budget)
        for index in digest.passages.indices {
            digest.passages[index].text = Words.withIdentifierParts(digest.passages[index].text)
        }
        self.digest = digest
    }
}
