import Database
import Foundation

/// Turns the running totals that the CLI records into what was spent between one and the next.
struct CostLedger {
    private struct Account: Hashable {
        /// Shared by a session and the forks that took over its totals.
        let origin: Int
        let model: String?
    }

    private struct Total {
        let file: Int
        let date: Date
        let costUSD: Double
    }

    private(set) var entries: [UsageService.Entry] = []

    init(reading connection: Connection, catalog: SessionCatalog) throws {
        var accounts: [Account: [Total]] = [:]
        _ = try connection.query("SELECT origin, model, file, time, cost FROM costs ORDER BY time, rowid") { row in
            // Without an origin, nothing ties one file's totals to another's.
            let account = Account(
                origin: row.int(0) == 0 ? -row.int(2) : row.int(0), model: row.optional(1, row.string))
            accounts[account, default: []].append(Total(file: row.int(2), date: row.date(3), costUSD: row.double(4)))
        }
        for (account, totals) in accounts { add(totals, of: account.model, catalog: catalog) }
    }

    private mutating func add(_ totals: [Total], of model: String?, catalog: SessionCatalog) {
        var highest: [Int: Double] = [:]
        for total in totals {
            let before = highest[total.file] ?? inherited(by: total, among: totals, catalog: catalog)
            // A process that was left open writes an outdated total when it exits.
            highest[total.file] = max(before, total.costUSD)
            guard total.costUSD > before else { continue }
            entries.append(
                UsageService.Entry(file: total.file, model: model, date: total.date, costUSD: total.costUSD - before))
        }
    }

    /// How much of a file's first total is counted elsewhere.
    private func inherited(by first: Total, among totals: [Total], catalog: SessionCatalog) -> Double {
        guard let facts = catalog.file(withID: first.file)?.facts, let parentID = facts.forkOf else { return 0 }
        let parent = catalog.transcript(of: parentID)?.id
        let earlier = totals.filter { $0.file != first.file && $0.date <= facts.forkedAt ?? first.date }
        // If the parent is gone, the first fork counts the inherited cost. A later fork's own share cannot be known.
        return earlier.filter { $0.file == parent }.map(\.costUSD).max() ?? (earlier.isEmpty ? 0 : first.costUSD)
    }
}
