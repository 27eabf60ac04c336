import Database
import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

extension Doctor {
    private static let comfortableRoom = 500_000_000

    /// Blocks the calling thread.
    func storageChecks() -> [Diagnosis] { [folderCheck(), stateCheck(), ledgerCheck(), indexCheck()] }

    private func folderCheck() -> Diagnosis {
        var check = Diagnosis("dataFolder", "Data folder", detail: "\(folder.path).")
        do {
            let room = try Files.room(in: folder.path)
            check.detail = "\(folder.path), with \(Wording.bytes(room)) free."
            if room < Self.comfortableRoom {
                check.status = .warning
                check.advice = "Free some space. On a full disk, ILS refuses new messages."
            }
        } catch {
            (check.status, check.detail) = (.problem, "\(error)")
            check.advice = "Make it writable, or choose another with ILS_HOME."
        }
        return check
    }

    private func stateCheck() -> Diagnosis {
        var check = Diagnosis("stateDatabase", "Devices and sessions", detail: "state.db is made at the first start.")
        guard Files.exists(folder.stateDatabase) else { return check }
        do {
            let format = try Database.examine(folder.stateDatabase, migrations: StateSchema.migrations, readsAll: true)
            check.detail = "state.db is whole, in format \(format)."
        } catch {
            (check.status, check.detail) = (.problem, "\(error)")
            check.advice =
                (error as? DatabaseError)?.advice ?? "Make it a file that your user can read and write."
        }
        return check
    }

    private func ledgerCheck() -> Diagnosis {
        var check = Diagnosis("usageLedger", "Usage", detail: "usage.db is made at the first start.")
        guard Files.exists(folder.usageDatabase) else { return check }
        do {
            _ = try Database.examine(folder.usageDatabase, migrations: LedgerSchema.migrations, readsAll: true)
            check.detail = "usage.db is whole."
        } catch {
            (check.status, check.detail, check.advice) = (.problem, "\(error)", UsageLedger.remedy)
        }
        return check
    }

    private func indexCheck() -> Diagnosis {
        var check = Diagnosis("index", "Search index", detail: "index.db is made at the first start.")
        guard let file = Files.info(folder.indexDatabase) else { return check }
        do {
            // The index is not read in full: it can be hundreds of megabytes, and the server replaces
            // it if it finds damage.
            _ = try Database.examine(folder.indexDatabase, migrations: [IndexSchema.tables], readsAll: false)
            check.detail = "index.db opens, and takes \(Wording.bytes(file.size))."
        } catch {
            (check.status, check.detail) = (.warning, "\(error)")
            check.advice = "Start ILS again, and it is rebuilt from the transcripts."
        }
        return check
    }
}
