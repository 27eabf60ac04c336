import Foundation
import HostSystem
import ILSShared

/// The lock that Claude Code takes to change one of its files: a folder beside it, `NAME.lock`.
package enum ClaudeFileLock {
    /// Its holder keeps touching a lock, so one this old was left by a process that died.
    private static let staleSeconds = 10.0

    package static func holding<Value: Sendable>(
        _ file: ClaudeFile, _ work: @escaping @Sendable () throws -> Value
    ) async throws -> Value {
        guard [.settings, .state, .installedPlugins].contains(file.kind) else { return try await offload(work) }
        let deadline = ContinuousClock.now + .seconds(15)
        while ContinuousClock.now < deadline {
            if let value = try await offload({ try attempt(file.path, work) }) { return value }
            try await Task.sleep(for: .milliseconds(10))
        }
        throw APIError(.conflict, "Another program has kept \(file.path) locked for 15 s. Nothing was changed.")
    }

    /// For a link, both its own name and its target's are locked, since another writer may know it by either.
    private static func attempt<Value>(_ path: String, _ work: () throws -> Value) throws -> Value? {
        var held: [String] = []
        defer { for lock in held { rmdir(lock) } }
        for lock in Set([path, Files.linkTarget(of: path)]).map({ $0 + ".lock" }) {
            guard try take(lock) else { return nil }
            held.append(lock)
        }
        return try work()
    }

    private static func take(_ lock: String) throws -> Bool {
        try Files.makeFolders(above: lock)
        if mkdir(lock, 0o777) == 0 { return true }
        guard errno == EEXIST else { throw SystemError("make the lock \(lock)") }
        if let stamp = FileStamp(lock), -stamp.modifiedAt.timeIntervalSinceNow > staleSeconds { rmdir(lock) }
        return false
    }
}
