import Foundation
import ILSShared

/// Values as JSON files in a folder. All access is off the main thread, in the order in which it was asked for.
struct FileStore: Sendable {
    let folder: URL

    /// One queue for all, so that a store opened later reads what an earlier one was still writing.
    private static let queue = DispatchQueue(label: "file-store")

    /// A store in a subfolder.
    subscript(name: String) -> FileStore { FileStore(folder: folder.appendingPathComponent(name)) }

    /// A file that cannot be decoded is moved aside, so that the next save does not overwrite it.
    func load<Value: Decodable & Sendable>(_ name: String) async -> Value? {
        await withCheckedContinuation { continuation in
            Self.queue.async {
                guard let data = try? Data(contentsOf: file(name)) else { return continuation.resume(returning: nil) }
                let value = try? WireFormat.decoder.decode(Value.self, from: data)
                if value == nil { try? data.write(to: file("\(name).unreadable")) }
                continuation.resume(returning: value)
            }
        }
    }

    /// Nil removes the file.
    func save(_ value: (some Encodable & Sendable)?, as name: String, onFailure: (@Sendable (any Error) -> Void)? = nil)
    {
        Self.queue.async {
            guard let value else {
                try? FileManager.default.removeItem(at: file(name))
                return
            }
            do { try writeNow(value, as: name) } catch { onFailure?(error) }
        }
    }

    /// Like `save`, but returns once the file is written.
    func write(_ value: some Encodable & Sendable, as name: String) async throws {
        try await withCheckedThrowingContinuation { continuation in
            Self.queue.async { continuation.resume(with: Result { try writeNow(value, as: name) }) }
        }
    }

    func removeAll() { Self.queue.async { try? FileManager.default.removeItem(at: folder) } }

    /// Empties the folder, and returns the URL at which to write a single file.
    func placeForOnlyFile(named name: String) async throws -> URL {
        removeAll()
        return try await withCheckedThrowingContinuation { continuation in
            Self.queue.async {
                continuation.resume(
                    with: Result {
                        // A unique subfolder, so that an abandoned download cannot write to the same file.
                        let own = folder.appendingPathComponent(UUID().uuidString)
                        try FileManager.default.createDirectory(at: own, withIntermediateDirectories: true)
                        return own.appendingPathComponent(name)
                    })
            }
        }
    }

    private func writeNow(_ value: some Encodable, as name: String) throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        try WireFormat.encoder.encode(value).write(to: file(name), options: .atomic)
    }

    private func file(_ name: String) -> URL { folder.appendingPathComponent(name + ".json") }
}
