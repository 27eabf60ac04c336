import Database
import Foundation
import ILSShared
import Testing

struct StorageTests {
    private let migrations = ["CREATE TABLE notes (text TEXT)", "ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 3"]

    @Test func migrationsKeepDataAndANewerFileIsRefused() async throws {
        try await withScratchFolder { folder in
            let (path, text) = ("\(folder)/test.db", "'); DROP TABLE notes; --\0😀")
            let old = try await Database(path: path, migrations: Array(migrations.prefix(1)))
            try await old.write { try $0.execute("INSERT INTO notes VALUES (?)", [text]) }
            await old.close()
            await #expect(throws: DatabaseError.self) {
                try await Database(path: path, migrations: migrations + ["NOT SQL"])
            }

            let new = try await Database(path: path, migrations: migrations)
            #expect(
                try await new.read { try $0.query("SELECT * FROM notes") { "\($0.string(0)) \($0.int(1))" } } == [
                    "\(text) 3"
                ])
            let backup = try await Database(path: "\(path).format-1", migrations: Array(migrations.prefix(1)))
            #expect(try await backup.read { try $0.query("SELECT * FROM notes") { $0.string(0) } } == [text])
            let error = await #expect(throws: DatabaseError.self) { try await Database(path: path, migrations: []) }
            #expect(error?.description.contains("newer release") == true)
        }
    }

    @Test func aFailedWriteLeavesNothingBehind() async throws {
        let database = try await Database(path: ":memory:", migrations: migrations, isDurable: false)
        await #expect(throws: DatabaseError.self) {
            try await database.write {
                try $0.execute("INSERT INTO notes (text) VALUES ('half')")
                try $0.execute("INSERT INTO nowhere VALUES (1)")
            }
        }
        #expect(try await database.read { try $0.query("SELECT count(*) FROM notes") { $0.int(0) } } == [0])
    }
}
