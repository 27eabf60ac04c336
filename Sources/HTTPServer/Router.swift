/// Finds the handler for a method and a path. In a pattern, `:name` matches any one segment.
package struct Router<Handler: Sendable>: Sendable {
    package enum Match {
        case found(Handler, pattern: String, parameters: [String: String])
        case wrongMethod(allowed: [String])
        case notFound
    }

    private enum Segment {
        case fixed(String)
        case parameter(String)
    }

    private struct Entry {
        let method: String
        let pattern: String
        let segments: [Segment]
        var handler: Handler
    }

    private var entries: [Entry] = []

    package init() {}

    /// Every method and pattern, as in `GET /users/:id`.
    package var routes: [String] { entries.map { "\($0.method) \($0.pattern)" } }

    package mutating func add(_ method: String, _ pattern: String, _ handler: Handler) {
        let segments = pattern.split(separator: "/").map { segment -> Segment in
            segment.hasPrefix(":") ? .parameter(String(segment.dropFirst())) : .fixed(String(segment))
        }
        entries.append(Entry(method: method, pattern: pattern, segments: segments, handler: handler))
    }

    /// Replaces the handler of each route that has been added so far.
    package mutating func wrapHandlers(_ wrap: (_ method: String, _ pattern: String, Handler) -> Handler) {
        for (index, entry) in entries.enumerated() {
            entries[index].handler = wrap(entry.method, entry.pattern, entry.handler)
        }
    }

    /// A fixed segment wins over a parameter, and GET also serves HEAD.
    package func match(method: String, path: String) -> Match {
        let segments = path.utf8.split(separator: UInt8(ascii: "/")).map(PercentEncoding.decode)
        let candidates = entries.compactMap { entry in
            parameters(of: entry, in: segments).map { (entry: entry, parameters: $0) }
        }
        let fitting = candidates.filter { $0.entry.method == (method == "HEAD" ? "GET" : method) }
        guard let best = fitting.min(by: { $0.parameters.count < $1.parameters.count }) else {
            return candidates.isEmpty ? .notFound : .wrongMethod(allowed: candidates.map(\.entry.method))
        }
        return .found(best.entry.handler, pattern: best.entry.pattern, parameters: best.parameters)
    }

    private func parameters(of entry: Entry, in segments: [String]) -> [String: String]? {
        guard entry.segments.count == segments.count else { return nil }
        var parameters: [String: String] = [:]
        for (expected, actual) in zip(entry.segments, segments) {
            switch expected {
            case .parameter(let name): parameters[name] = actual
            case .fixed(let text): if text != actual { return nil }
            }
        }
        return parameters
    }
}
