import ClaudeCode

/// The transcripts that wait to be read. What came last goes first, and no file is read twice at once.
struct IndexQueue {
    struct Job: Sendable {
        let name: TranscriptName
        /// About how much there is to read.
        let bytes: Int
    }

    private var stack: [Job] = []
    private var waiting: Set<TranscriptName> = []
    /// Being read, with the job that came for each meanwhile.
    private var taken: [TranscriptName: Job?] = [:]

    private static let batchLimit = 500

    var isEmpty: Bool { waiting.isEmpty }

    mutating func push(_ job: Job) {
        if taken[job.name] != nil {
            taken[job.name] = job
        } else {
            waiting.insert(job.name)
            stack.append(job)
        }
    }

    mutating func takeBatch(ofAbout budget: Int) -> [TranscriptName] {
        var (batch, bytes) = ([TranscriptName](), 0)
        while bytes < budget, batch.count < Self.batchLimit, let job = stack.popLast() {
            guard waiting.remove(job.name) != nil else { continue }
            taken[job.name] = .some(nil)
            batch.append(job.name)
            bytes += job.bytes
        }
        if waiting.isEmpty { (stack, waiting) = ([], []) }
        return batch
    }

    mutating func finish(_ name: TranscriptName) {
        if case let again?? = taken.removeValue(forKey: name) { push(again) }
    }
}
