import CSQLite

/// Runs statements. It is lent to the closures of `Database` and must not outlive them.
package final class Connection {
    var path = ""
    private var handle: OpaquePointer?
    /// The inodes that a durable file and its write-ahead log had when it was opened.
    var inodes: [UInt64?]?
    /// Set once the file is found to be gone.
    var loss: DatabaseError?
    private var prepared: [String: OpaquePointer] = [:]

    deinit { close() }

    /// Returns the number of rows changed.
    @discardableResult
    package func execute(_ sql: String, _ arguments: [any SQLValue] = []) throws -> Int {
        _ = try query(sql, arguments) { _ in }
        return Int(sqlite3_changes(handle))
    }

    package func query<Value>(
        _ sql: String, _ arguments: [any SQLValue] = [], map: (Row) throws -> Value
    ) throws -> [Value] {
        let statement = try statement(for: sql)
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
        }
        for (index, argument) in arguments.enumerated() {
            try check(bind(argument.stored, to: Int32(index + 1), in: statement))
        }
        var values: [Value] = []
        while case let status = sqlite3_step(statement), status != SQLITE_DONE {
            guard status == SQLITE_ROW else { throw lastError }
            values.append(try map(Row(statement: statement)))
        }
        return values
    }

    func open(_ path: String, isDurable: Bool) throws {
        self.path = path
        try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nil))
        // An `ils` command may write while a server is running.
        sqlite3_busy_timeout(handle, 5000)
        // Check before any write, which would turn an emptied file into a new database.
        if isDurable, try query("PRAGMA user_version", map: { $0.int(0) }) == [0] {
            throw DatabaseError.damaged(path: path, message: "it is empty")
        }
        try run(script: "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4000000; PRAGMA foreign_keys = ON")
        try run(script: "PRAGMA synchronous = \(isDurable ? "FULL" : "NORMAL")")
        guard isDurable else { return }
        try run(script: "PRAGMA secure_delete = ON")
        _ = try query("PRAGMA user_version") { _ in }
        inodes = presentInodes
    }

    func close() {
        for statement in prepared.values { sqlite3_finalize(statement) }
        prepared = [:]
        sqlite3_close(handle)
        handle = nil
    }

    func run(script: String) throws {
        try check(sqlite3_exec(try openHandle(), script, nil, nil, nil))
    }

    func inTransaction<Value>(_ kind: String = "IMMEDIATE", _ work: () throws -> Value) throws -> Value {
        if kind == "IMMEDIATE" { try checkStillInPlace() }
        try execute("BEGIN \(kind)")
        do {
            let value = try work()
            try execute("COMMIT")
            return value
        } catch {
            _ = try? execute("ROLLBACK")
            throw error
        }
    }

    private func statement(for sql: String) throws -> OpaquePointer? {
        if let statement = prepared[sql] { return statement }
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(try openHandle(), sql, -1, &statement, nil))
        prepared[sql] = statement
        return statement
    }

    private func bind(_ value: StoredValue, to index: Int32, in statement: OpaquePointer?) -> Int32 {
        let copyTheText = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        return switch value {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, Int64(number))
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(let text): sqlite3_bind_text(statement, index, text, Int32(text.utf8.count), copyTheText)
        case .blob(let bytes): sqlite3_bind_blob(statement, index, bytes, Int32(bytes.count), copyTheText)
        }
    }

    private func openHandle() throws -> OpaquePointer {
        guard let handle else { throw DatabaseError.failed(path: path, message: "the database is closed") }
        return handle
    }

    private func check(_ status: Int32) throws {
        guard status == SQLITE_OK else { throw lastError }
    }

    private var lastError: DatabaseError {
        // Where there is no room for its log or shared memory, SQLite reports only that a call failed.
        let isSystemFailure = [SQLITE_IOERR, SQLITE_CANTOPEN].contains(sqlite3_errcode(handle))
        if sqlite3_errcode(handle) == SQLITE_FULL || (isSystemFailure && isDiskFull) { return .diskFull(path: path) }
        let message = String(cString: sqlite3_errmsg(handle))
        let isDamage = [SQLITE_CORRUPT, SQLITE_NOTADB].contains(sqlite3_errcode(handle))
        return isDamage ? .damaged(path: path, message: message) : .failed(path: path, message: message)
    }
}
