import Foundation

extension Connection {
    /// Creates the file atomically if it is missing. An existing file that is empty has therefore been damaged.
    static func createIfAbsent(_ path: String, migrations: [String]) throws {
        // Lock the folder, because a command and the server may both try to create the file.
        let folder = Foundation.open(URL(filePath: path).deletingLastPathComponent().path, O_RDONLY | O_CLOEXEC)
        defer { Foundation.close(folder) }
        flock(folder, LOCK_EX)
        guard access(path, F_OK) != 0 else { return }
        // A leftover write-ahead log would be applied to the new file. A log or a rescue copy also shows that there was
        // a database, which the user may want to recover.
        if let leftover = [path + ".rescued", path + "-wal"].first(where: FileManager.default.fileExists) {
            throw DatabaseError.missing(path: path, leftover: leftover)
        }
        let draft = Connection()
        try draft.open(":memory:", isDurable: false)
        try draft.migrate(with: migrations)
        draft.path = path
        try draft.copy(to: path)
    }

    /// Nil for a file that is missing, and for the main file also if it is empty.
    var presentInodes: [UInt64?] {
        [path, path + "-wal"].map { name in
            var status = stat()
            return stat(name, &status) == 0 && (name != path || status.st_size > 0) ? UInt64(status.st_ino) : nil
        }
    }

    var isDiskFull: Bool {
        var disk = statvfs()
        let folder = URL(filePath: path).deletingLastPathComponent().path
        return statvfs(folder, &disk) == 0 && UInt64(disk.f_bavail) * UInt64(disk.f_frsize) < 1 << 20
    }

    /// Throws if the file was deleted or replaced. SQLite would keep writing to the deleted file, and all of that would
    /// be lost at the next start.
    func checkStillInPlace() throws {
        if loss == nil, let inodes, inodes != presentInodes {
            let rescue = path + ".rescued"
            loss = .gone(path: path, rescue: (try? copy(to: rescue)) == nil ? nil : rescue)
            // The log would be applied to whichever file is put in place next.
            if inodes.last == presentInodes.last {
                for suffix in ["-wal", "-shm"] { rename(path + suffix, "\(path).orphan\(suffix)") }
            }
        }
        if let loss { throw loss }
    }

    func version(upTo supported: Int) throws -> Int {
        let version = try query("PRAGMA user_version") { $0.int(0) }.first ?? 0
        guard version >= 0 else { throw DatabaseError.damaged(path: path, message: "its format is unknown") }
        guard version <= supported else {
            throw DatabaseError.tooNew(path: path, version: version, supported: supported)
        }
        return version
    }

    func migrate(with migrations: [String]) throws {
        try inTransaction {
            // Read the version again, since another process may have migrated the file meanwhile.
            for migration in migrations[try version(upTo: migrations.count)...] { try run(script: migration) }
            try run(script: "PRAGMA user_version = \(migrations.count)")
        }
    }

    /// Copies the database. The copy appears atomically.
    func copy(to target: String) throws {
        let draft = "\(target).\(getpid()).tmp"
        unlink(draft)
        defer { unlink(draft) }
        try execute("VACUUM INTO ?", [draft])
        guard rename(draft, target) == 0 else {
            throw DatabaseError.failed(path: target, message: String(cString: strerror(errno)))
        }
    }

    func checkEveryPage() throws {
        let finding = try query("PRAGMA quick_check(1)") { $0.string(0) }.joined()
        guard finding == "ok" else {
            throw DatabaseError.damaged(path: path, message: finding.split(separator: "\n").joined(separator: " "))
        }
    }
}
