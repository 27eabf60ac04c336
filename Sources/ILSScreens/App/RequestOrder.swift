/// Decides which of several overlapping requests for the same thing may show its response.
///
/// A response is dropped only once a newer one has been shown. So when a refresh returns, the screen is at least as new
/// as that refresh, also if a periodic one has begun meanwhile.
struct RequestOrder {
    private var started = 0
    private var shown = 0

    /// The number of a request that is about to be sent.
    mutating func next() -> Int {
        started += 1
        return started
    }

    mutating func admits(responseTo request: Int) -> Bool {
        guard request > shown else { return false }
        shown = request
        return true
    }

    /// A failure matters only if no later request may still succeed.
    func admits(failureOf request: Int) -> Bool { request == started && request > shown }

    /// For when the question has changed, or its answer has come another way.
    mutating func dropPending() { shown = started }
}
