import Foundation

/// The server's files. Relative paths and `~` start in the user's home. Calls may overlap. Releasing it closes it.
package final class SFTPSession: Sendable {
    /// Every server takes reads and writes of this size.
    static let chunk = 32 << 10
    static let chunksAtOnce = 8

    let client: SFTPClient

    init(_ client: SFTPClient) { self.client = client }

    deinit { close() }

    /// Folders first, then by name.
    package func list(_ path: String) async throws -> [SFTPEntry] {
        let found = try await withHandle(.openFolder, RemotePath.field(path), about: path) { handle in
            var found: [(name: String, attributes: Attributes)] = []
            while let reply = try await client.ask(.readFolder, each: [handle]).first, !reply.isEnd {
                found += try Self.names(in: reply.accepted(for: path))
                guard found.count <= 200_000 else { throw SSHError.failed("\(path) holds too many files to list.") }
            }
            return found.filter { $0.name != "." && $0.name != ".." }
        }
        var entries = found.map {
            SFTPEntry(path: RemotePath.join(path, $0.name), $0.attributes, isLink: $0.attributes.isLink)
        }
        let links = entries.indices.filter { entries[$0].isLink }
        let targets = try await client.ask(.status, each: links.map { try RemotePath.field(entries[$0].path) })
        for (index, reply) in zip(links, targets) {
            guard let target = try? Attributes(reply.accepted(for: path)) else { continue }
            entries[index] = SFTPEntry(path: entries[index].path, target, isLink: true)
        }
        return entries.map { (order: ($0.kind == .folder ? 0 : 1, $0.name.lowercased(), $0.name), entry: $0) }
            .sorted { $0.order < $1.order }.map(\.entry)
    }

    package func stat(_ path: String) async throws -> SFTPEntry {
        guard let own = try await linkStatus(path) else { throw SSHError.noSuchFile(path) }
        let target = own.isLink ? try await client.ask(.status, each: [RemotePath.field(path)]).first : nil
        return SFTPEntry(
            path: path, target.flatMap { try? Attributes($0.accepted(for: path)) } ?? own, isLink: own.isLink)
    }

    /// Throws `failed` for a file of more than `limit` bytes.
    package func read(_ path: String, limit: Int = 16 << 20) async throws -> Data {
        let tooLarge = SSHError.failed("\(path) is too large to open here.")
        let status = try Attributes(await client.ask(.status, RemotePath.field(path), about: path))
        // Opening a pipe would stall the host's SFTP server for good.
        guard status.kind == .file else { throw SSHError.failed("\(path) is not a file.") }
        guard status.size <= limit else { throw tooLarge }
        return try await withFile(path, .read) { handle in
            var data = Data()
            while try await readMore(into: &data, from: handle, about: path), data.count <= limit {}
            guard data.count <= limit else { throw tooLarge }
            return data
        }
    }

    /// Throws `fileExists` rather than replace anything.
    package func rename(_ path: String, to newPath: String) async throws {
        // On a case-insensitive file system, the new name may be the file itself.
        if path.lowercased() != newPath.lowercased() { try await requireFree(newPath) }
        do {
            try await client.ask(.rename, RemotePath.field(path).joined(with: RemotePath.field(newPath)), about: path)
        } catch SSHError.noSuchFile {
            throw SSHError.noSuchFile(try await linkStatus(path) == nil ? path : RemotePath.folder(of: newPath))
        } catch SSHError.failed {
            try await requireFree(newPath)
            throw SSHError.failed("\(path) cannot be moved to \(newPath).")
        }
    }

    /// Removes a file, a link (not its target) or an empty folder.
    package func remove(_ path: String) async throws {
        let isFolder = try await linkStatus(path)?.kind == .folder
        do {
            try await client.ask(isFolder ? .removeFolder : .remove, RemotePath.field(path), about: path)
        } catch SSHError.failed where isFolder {
            throw SSHError.failed("\(path) cannot be removed. A folder must be empty first.")
        }
    }

    package func makeFolder(_ path: String) async throws {
        try await requireFree(path)
        let fields = try RemotePath.field(path).joined(with: Attributes.none)
        try await client.ask(.makeFolder, fields, about: RemotePath.folder(of: path))
    }

    /// The absolute path without links. `realPath(".")` is the user's home.
    package func realPath(_ path: String) async throws -> String { try await name(from: .realPath, path) }

    package func close() { client.owner.close() }
}

extension SFTPSession {
    enum Access: UInt32 {
        case read = 0x01
        case write = 0x02
        /// Fails if the file exists.
        case create = 0x2A
    }

    /// Nil if nothing is there. Does not follow a link.
    func linkStatus(_ path: String) async throws -> Attributes? {
        do {
            return try Attributes(await client.ask(.linkStatus, RemotePath.field(path), about: path))
        } catch SSHError.noSuchFile {
            return nil
        }
    }

    func name(from request: SFTPClient.Request, _ path: String) async throws -> String {
        let names = try Self.names(in: await client.ask(request, RemotePath.field(path), about: path))
        guard let first = names.first else { throw SFTPClient.garbled }
        return first.name
    }

    func withFile<Value>(
        _ path: String, _ access: Access, attributes: Packet = Attributes.none, about subject: String? = nil,
        _ body: (Packet) async throws -> Value
    ) async throws -> Value {
        let fields = try RemotePath.field(path).adding(access.rawValue).joined(with: attributes)
        return try await withHandle(.open, fields, about: subject ?? path, body)
    }

    private func withHandle<Value>(
        _ request: SFTPClient.Request, _ fields: Packet, about path: String, _ body: (Packet) async throws -> Value
    ) async throws -> Value {
        let handle = try await client.ask(request, fields, about: path)
        let value: Value
        do {
            value = try await body(handle)
        } catch {
            // In a task of its own, since this one may be cancelled.
            Task { try? await client.ask(.close, handle, about: path) }
            throw error
        }
        try await client.ask(.close, handle, about: path)
        return value
    }

    private func requireFree(_ path: String) async throws {
        if try await linkStatus(path) != nil { throw SSHError.fileExists(path) }
    }

    /// False at the end of the file.
    private func readMore(into data: inout Data, from handle: Packet, about path: String) async throws -> Bool {
        let offsets = (0..<Self.chunksAtOnce).map { data.count + $0 * Self.chunk }
        let replies = try await client.ask(
            .read, each: offsets.map { handle.adding(UInt64($0)).adding(UInt32(Self.chunk)) })
        // After a short read, the later replies would leave a gap.
        for (offset, reply) in zip(offsets, replies) where offset == data.count {
            if reply.isEnd { return false }
            var fields = try reply.accepted(for: path)
            guard let bytes = try? fields.bytes(), !bytes.isEmpty else { throw SFTPClient.garbled }
            data.append(bytes)
        }
        return true
    }

    private static func names(in reply: Packet) throws(SSHError) -> [(name: String, attributes: Attributes)] {
        var fields = reply
        guard let count = try? fields.number(UInt32.self), count > 0 else { throw SFTPClient.garbled }
        return try (0..<min(count, 1 << 17)).map { _ throws(SSHError) in
            guard let name = try? fields.text(), (try? fields.bytes()) != nil else { throw SFTPClient.garbled }
            return (name, try Attributes(from: &fields))
        }
    }
}
