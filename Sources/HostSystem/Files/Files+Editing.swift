import Foundation

extension Files {
    /// Reads a file, or returns nil if it does not exist. Throws for a file over `limit` bytes, and for a pipe or a
    /// device, which might never end.
    package static func contents(of path: String, limit: Int) throws -> [UInt8]? {
        guard let stamp = FileStamp(path) else {
            guard errno == ENOENT || errno == ENOTDIR else { throw SystemError("read \(path)") }
            return nil
        }
        guard stamp.isRegular else { throw SystemError("read \(path), which is not a file", code: EINVAL) }
        guard stamp.size <= limit else { throw SystemError("read \(path), over \(limit >> 20) MB", code: EFBIG) }
        return try bytes(of: path)
    }

    /// Writes or, for nil, removes a user's file. It follows even a dangling link, and respects a read-only file.
    package static func put(_ bytes: [UInt8]?, at path: String) throws {
        let target = linkTarget(of: path)
        guard info(target) == nil || access(target, W_OK) == 0 else { throw SystemError("write \(path)") }
        if let bytes {
            try makeFolders(above: target)
            try replace(target, with: bytes)
        } else if unlink(target) != 0 {
            throw SystemError("remove \(path)")
        }
    }

    /// Where a chain of links ends, whether or not something is there.
    package static func linkTarget(of path: String) -> String {
        let chain = sequence(first: path) { link in
            let target = try? FileManager.default.destinationOfSymbolicLink(atPath: link)
            return target.map { $0.hasPrefix("/") ? $0 : "\(parent(of: link) ?? "")/\($0)" }
        }
        return Array(chain.prefix(40)).last ?? path
    }

    /// Where a write to this path would land, with every link resolved, also if nothing is there yet.
    package static func realPath(of path: String) -> String {
        if let resolved = try? resolve(path) { return resolved }
        let target = linkTarget(of: path)
        for folder in sequence(first: target, next: parent).dropFirst() {
            guard let resolved = try? resolve(folder) else { continue }
            let rest = target.unicodeScalars.split(separator: "/").dropFirst(
                folder.unicodeScalars.split(separator: "/").count)
            return ([resolved == "/" ? "" : resolved] + rest.map(String.init)).joined(separator: "/")
        }
        return target
    }

    /// Whether anything is at the path. Unlike `info`, this is true for a dangling link.
    package static func exists(_ path: String) -> Bool {
        var status = stat()
        return lstat(path, &status) == 0
    }

    package static func makeFolders(above path: String) throws {
        guard let folder = parent(of: path), !isFolder(folder) else { return }
        try makeFolders(above: folder)
        guard mkdir(folder, 0o777) == 0 || isFolder(folder) else { throw SystemError("make the folder \(folder)") }
    }

    /// Moves a folder, or a link without following it, to an unused path. It appears there atomically, even across
    /// disks.
    package static func move(_ source: String, to destination: String) throws {
        try makeFolders(above: destination)
        guard !exists(destination) else { throw SystemError("move to \(destination)", code: EEXIST) }
        if rename(source, destination) == 0 { return }
        guard errno == EXDEV else { throw SystemError("move \(source) to \(destination)") }
        // One level up, where a program that watches the destination's folder does not see half a copy.
        let draft = "\(parent(of: destination) ?? "")/../.ils-\(UUID().uuidString)"
        defer { discard(draft) }
        try FileManager.default.copyItem(atPath: source, toPath: draft)
        guard rename(draft, destination) == 0 else { throw SystemError("move \(source) to \(destination)") }
        try FileManager.default.removeItem(atPath: source)
    }

    /// Removes scratch files, with all that is in them. No link is followed.
    package static func remove(_ path: String) throws {
        if exists(path) { try FileManager.default.removeItem(atPath: path) }
    }

    package static func discard(_ path: String) { try? FileManager.default.removeItem(atPath: path) }
}
