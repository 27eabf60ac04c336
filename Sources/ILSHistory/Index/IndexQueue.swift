import ClaudeCode

/// The transcripts that wait to be read, last in, first out. No file is read by two workers at once.
package struct IndexQueue {
    package struct Job: Sendable {
        package let name: TranscriptName
        /// About how much there is to read.
        package let bytes: Int
    }

    private var stack: [Job] = []
    private var waiting: Set<TranscriptName> = []
    /// The files that are being read, each with any job that was queued for it meanwhile.
    private var taken: [TranscriptName: Job?] = [:]

    private static let batchLimit = 500

    package var isEmpty: Bool { waiting.isEmpty }

    package mutating func push(_ job: Job) {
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

    package mutating func finish(_ name: TranscriptName) {
        if case let again?? = taken.removeValue(forKey: name) { push(again) }
    }
}
