import Foundation

extension SFTPSession {
    /// Creates or replaces a file, keeping its mode and any symbolic link to it. A dropped connection never leaves it
    /// half written: the data goes to a new file in the same folder, which is then renamed over it.
    package func write(_ data: Data, to path: String) async throws {
        let (target, old) = try await followLinks(from: path)
        if let old {
            guard old.kind == .file else { throw SSHError.failed("\(path) is not a file.") }
            // Replacing needs only the folder's permission, but a read-only file is meant to stay as it is.
            try await withFile(target, .write, about: path) { _ in }
        }
        let folder = RemotePath.folder(of: target)
        let draft = RemotePath.join(folder, ".ils-\(UUID().uuidString.prefix(8)).tmp")
        let attributes = old == nil ? Attributes.none : Attributes.setting(permissions: 0o600)
        do {
            try await withFile(draft, .create, attributes: attributes, about: folder) { handle in
                try await fill(handle, with: data, about: path)
                if let old { try await copy(old, to: handle, about: path) }
                if client.extensions.contains(Self.sync) {
                    _ = try await client.ask(.extended, each: [Packet().adding(Self.sync).joined(with: handle)])
                }
            }
            try await move(draft, over: target, exists: old != nil)
        } catch {
            // In a task of its own, since this one may be cancelled.
            Task { try? await remove(draft) }
            throw error
        }
    }

    private static let sync = "fsync@openssh.com"
    private static let replace = "posix-rename@openssh.com"

    /// Unlike `realPath`, this also follows a link to a file that does not exist yet.
    private func followLinks(from path: String) async throws -> (path: String, status: Attributes?) {
        var current = path
        for _ in 0..<40 {
            let status = try await linkStatus(current)
            guard status?.isLink == true else { return (current, status) }
            let next = try await name(from: .readLink, current)
            current = next.hasPrefix("/") ? next : RemotePath.join(RemotePath.folder(of: current), next)
        }
        throw SSHError.failed("\(path) is a link that leads in a circle.")
    }

    private func fill(_ handle: Packet, with data: Data, about path: String) async throws {
        let step = Self.chunk * Self.chunksAtOnce
        for start in stride(from: 0, to: data.count, by: step) {
            let batch = stride(from: start, to: min(start + step, data.count), by: Self.chunk).map {
                handle.adding(UInt64($0)).adding(data.dropFirst($0).prefix(Self.chunk))
            }
            for reply in try await client.ask(.write, each: batch) { try reply.accepted(for: path) }
        }
    }

    /// Copies the mode, and the group and owner as far as the user is allowed to. Ownership is set first, since
    /// changing it clears the set-ID bits.
    private func copy(_ old: Attributes, to handle: Packet, about path: String) async throws {
        if let (user, group) = old.owner {
            let changes = [Attributes.setting(user: .max, group: group), Attributes.setting(user: user, group: group)]
            _ = try await client.ask(.setOpenStatus, each: changes.map(handle.joined))
        }
        let mode = handle.joined(with: Attributes.setting(permissions: old.permissions))
        try await client.ask(.setOpenStatus, mode, about: path)
    }

    private func move(_ draft: String, over target: String, exists: Bool) async throws {
        if client.extensions.contains(Self.replace) {
            let paths = try RemotePath.field(draft).joined(with: RemotePath.field(target))
            try await client.ask(.extended, Packet().adding(Self.replace).joined(with: paths), about: target)
        } else if exists {
            // In a task of its own, so that cancellation cannot stop it half way.
            try await Task { try await swap(draft, for: target) }.value
        } else {
            try await rename(draft, to: target)
        }
    }

    /// Replaces a file on servers that cannot rename over one. If the connection drops midway, the old file remains in
    /// the same folder under another name.
    private func swap(_ draft: String, for target: String) async throws {
        let backup = "\(target).\(UUID().uuidString.prefix(8)).old"
        try await rename(target, to: backup)
        do {
            try await rename(draft, to: target)
        } catch {
            try? await rename(backup, to: target)
            throw error
        }
        try? await remove(backup)
    }
}
