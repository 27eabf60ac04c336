/// Caches a value derived from each file, until that file changes.
package final class FileCache<Value: Sendable>: Sendable {
    private let entries = Locked<[String: (stamp: FileStamp?, value: Value)]>([:])

    package init() {}

    /// Blocks the calling thread.
    package func value(for path: String, make: () throws -> Value) rethrows -> Value {
        let stamp = FileStamp(path)
        if let entry = entries.withLock({ $0[path] }), entry.stamp == stamp { return entry.value }
        let value = try make()
        entries.withLock { $0[path] = (stamp, value) }
        return value
    }
}
