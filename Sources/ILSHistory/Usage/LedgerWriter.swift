import ClaudeCode
import Database
import Foundation
import ILSShared

/// Changes the ledger inside one transaction. Reading a transcript again changes nothing.
struct LedgerWriter {
    private struct Total {
        let session: Int
        let costUSD: Double
        let outputTokens: Int?
        let time: Double
    }

    private let connection: Connection
    /// The sessions to settle, each with the time of its earliest reply that has changed.
    private var changed: [Int: Int] = [:]

    static func write(with connection: Connection, _ work: (inout LedgerWriter) throws -> Void) throws {
        var writer = LedgerWriter(connection: connection)
        try work(&writer)
        var quarters: Set<Int> = []
        for (session, since) in writer.changed { quarters.formUnion(try writer.settle(session, since: since)) }
        let sums = """
            INSERT INTO quarters SELECT quarter, sum(input), sum(output), sum(cache_read), sum(cache_creation), sum(cost),
                max(is_estimate) FROM spending WHERE quarter = ? GROUP BY quarter
            """
        for quarter in quarters {
            try connection.execute("DELETE FROM quarters WHERE quarter = ?", [quarter])
            try connection.execute(sums, [quarter])
        }
    }

    mutating func add(_ digest: TranscriptDigest, of name: TranscriptName) throws {
        let (facts, claudeID) = (digest.facts, name.sessionID ?? digest.facts.sessionID ?? name.stem)
        guard facts.firstAt != nil else { return }
        let own = try session(claudeID, in: facts.folder)
        if !name.isSubagent {
            try connection.execute(
                "UPDATE sessions SET claude_id = ?, title = ?, folder = ?, fork_of = ?, forked_at = ? WHERE key = ?",
                [
                    claudeID, facts.title ?? facts.firstPrompt, facts.folder, facts.forkOf.map { RowKey($0).value },
                    facts.forkedAt, own,
                ])
        }
        for reply in digest.replies {
            let other = reply.sessionID.flatMap { $0 == claudeID ? nil : $0 }
            try add(reply, to: other.map { try session($0, in: facts.folder) } ?? own)
        }
        for total in digest.costs {
            // Without an origin, nothing ties one session's totals to another's.
            let origin = total.origin == 0 ? own : total.origin
            let sql = "INSERT OR IGNORE INTO running_totals VALUES (?, ?, ?, ?, ?)"
            guard try connection.execute(sql, [own, origin, total.costUSD, total.outputTokens, total.date]) > 0 else {
                continue
            }
            // A fork's share depends on its parent's totals, which may be read after it.
            let sharing = try connection.query("SELECT session FROM running_totals WHERE origin = ?", [origin]) {
                $0.int(0)
            }
            for session in sharing { note(session) }
        }
    }

    mutating func charge(_ amount: Double, to claudeID: String, in folder: String, model: String?, at date: Date) throws
    {
        let key = try session(claudeID, in: folder)
        try connection.execute(
            "UPDATE sessions SET charged = charged + ?, charged_at = ?, charged_model = ? WHERE key = ?",
            [amount, date, model, key])
        note(key)
    }

    /// For replies of models that a newer price list has.
    mutating func priceWhatWasUnknown() throws {
        let models = try connection.query("SELECT DISTINCT model FROM replies WHERE estimate IS NULL") { $0.string(0) }
        let sql = """
            SELECT key, session, time, input, output, cache_read, cache_creation, hour_cache, web_searches, is_fast, is_us_only
            FROM replies WHERE estimate IS NULL AND model = ?
            """
        for model in models where PriceList.cost(of: ModelCall(model: model)) != nil {
            let replies = try connection.query(sql, [model]) { row in
                var call = ModelCall(model: model)
                (call.usage, call.hourCacheTokens, call.webSearches) = (row.usage(from: 3), row.int(7), row.int(8))
                (call.isFast, call.isUSOnly) = (row.int(9) != 0, row.int(10) != 0)
                return (key: row.int(0), session: row.int(1), time: row.int(2), cost: PriceList.cost(of: call))
            }
            for reply in replies {
                try connection.execute("UPDATE replies SET estimate = ? WHERE key = ?", [reply.cost, reply.key])
                note(reply.session, since: reply.time)
            }
        }
    }

    private func session(_ claudeID: String, in folder: String?) throws -> Int {
        let key = RowKey(claudeID).value
        try connection.execute(
            "INSERT OR IGNORE INTO sessions (key, claude_id, folder) VALUES (?, ?, ?)", [key, claudeID, folder])
        return key
    }

    private mutating func note(_ session: Int, since time: Int = .max) {
        changed[session] = min(changed[session] ?? .max, time)
    }

    /// Forks and subagents repeat replies, and the copy with the most output has the final figures.
    private mutating func add(_ reply: TranscriptDigest.Reply, to session: Int) throws {
        let upsert = """
            INSERT INTO replies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14) ON CONFLICT DO UPDATE
            SET input = ?5, output = ?6, cache_read = ?7, cache_creation = ?8, hour_cache = ?9, web_searches = ?10,
                is_fast = ?11, is_us_only = ?12, recorded = ifnull(?13, recorded), estimate = ?14
            WHERE ?6 > output OR (?6 = output AND (?13 > ifnull(recorded, 0) OR ?5 + ?7 + ?8 > input + cache_read + cache_creation))
            """
        let (call, time) = (reply.call, Int(reply.date.timeIntervalSince1970))
        let details: [any SQLValue] = [
            call.hourCacheTokens, call.webSearches, call.isFast, call.isUSOnly, reply.costUSD, PriceList.cost(of: call),
        ]
        guard
            try connection.execute(upsert, [reply.key.value, session, time, call.model] + call.usage.values + details)
                > 0
        else { return }
        let stored = try connection.query("SELECT session, time FROM replies WHERE key = ?", [reply.key.value]) {
            ($0.int(0), $0.int(1))
        }
        for (session, time) in stored { note(session, since: time) }
    }

    /// Brings a session's spending up to date, and returns the quarters in which it has changed.
    private func settle(_ session: Int, since time: Int) throws -> [Int] {
        let stored = try connection.query(
            """
            SELECT quarter, model, input, output, cache_read, cache_creation, listed, has_estimates, has_unpriced, cost,
                is_estimate, is_unpriced FROM spending WHERE session = ? ORDER BY quarter, model
            """, [session]
        ) { row in
            var spending = Spending(row)
            (spending.cost, spending.isEstimate, spending.isUnpriced) = (
                row.optional(9, row.double), row.int(10) != 0, row.int(11) != 0
            )
            return spending
        }
        let start = time == .max ? time : Spending.quarter(of: Double(time))
        let fresh = try connection.query(
            """
            SELECT time / 900 * 900 AS quarter, model, sum(input), sum(output), sum(cache_read), sum(cache_creation),
                total(ifnull(recorded, estimate)), max(recorded IS NULL), max(ifnull(recorded, estimate) IS NULL)
            FROM replies WHERE session = ? AND time >= ? GROUP BY quarter, model
            """, [session, start], map: Spending.init)
        let used = (stored.filter { $0.quarter < start } + fresh).filter { $0.usage.total > 0 || $0.listed > 0 }
        let rows = try used.settled(exits: exits(of: session), charge: charge(of: session))
        let (old, new) = (Set(stored), Set(rows))
        for row in old.subtracting(new) {
            try connection.execute(
                "DELETE FROM spending WHERE session = ? AND quarter = ? AND model = ?",
                [session, row.quarter, row.model])
        }
        for row in new.subtracting(old) {
            let costs: [any SQLValue] = [
                row.listed, row.hasEstimates, row.hasUnpriced, row.cost, row.isEstimate, row.isUnpriced,
            ]
            try connection.execute(
                "INSERT INTO spending VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [session, row.quarter, row.model] + row.usage.values + costs)
        }
        return old.symmetricDifference(new).map(\.quarter)
    }

    private func charge(of session: Int) throws -> RecordedCost? {
        let sql =
            "SELECT charged_at, charged, ifnull(charged_model, 'unknown') FROM sessions WHERE key = ? AND charged > 0"
        return try connection.query(sql, [session]) {
            RecordedCost(quarter: Spending.quarter(of: $0.double(0)), costUSD: $0.double(1), model: $0.string(2))
        }.first
    }

    /// Turns the CLI's running totals into what was spent between one and the next.
    private func exits(of session: Int) throws -> [RecordedCost] {
        let origins = try connection.query("SELECT DISTINCT origin FROM running_totals WHERE session = ?", [session]) {
            $0.int(0)
        }
        return try origins.flatMap { origin in
            let sql = "SELECT session, cost, output, time FROM running_totals WHERE origin = ? ORDER BY cost"
            let all = try connection.query(sql, [origin]) {
                Total(
                    session: $0.int(0), costUSD: $0.double(1), outputTokens: $0.optional(2, $0.int), time: $0.double(3))
            }
            let own = all.filter { $0.session == session }
            let before = [try inherited(by: own[0], among: all)] + own
            return zip(before, own).filter { $1.costUSD > $0?.costUSD ?? 0 }.map { before, total in
                RecordedCost(
                    quarter: Spending.quarter(of: total.time), costUSD: total.costUSD - (before?.costUSD ?? 0),
                    outputTokens: total.outputTokens.map { $0 - (before?.outputTokens ?? 0) })
            }
        }.sorted { $0.quarter < $1.quarter }
    }

    /// The total that a fork began with. If that is not known, its first total says nothing of its own share.
    private func inherited(by first: Total, among totals: [Total]) throws -> Total? {
        let sql = "SELECT fork_of, ifnull(forked_at, ?) FROM sessions WHERE key = ? AND fork_of IS NOT NULL"
        guard
            let (parent, time) = try connection.query(
                sql, [first.time, first.session], map: { ($0.int(0), $0.double(1)) }
            ).first
        else { return nil }
        return totals.last { $0.session == parent && $0.time <= time } ?? first
    }
}

extension Spending {
    /// From the columns `quarter` to `has_unpriced`.
    fileprivate init(_ row: Row) {
        self.init(
            quarter: row.int(0), model: row.string(1), usage: row.usage(from: 2), listed: row.double(6),
            hasEstimates: row.int(7) != 0, hasUnpriced: row.int(8) != 0)
    }
}

extension Usage {
    fileprivate var values: [any SQLValue] {
        [inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens]
    }
}

extension Row {
    /// From the columns input, output, cache_read and cache_creation.
    func usage(from column: Int32) -> Usage {
        var usage = Usage()
        (usage.inputTokens, usage.outputTokens) = (int(column), int(column + 1))
        (usage.cacheReadInputTokens, usage.cacheCreationInputTokens) = (int(column + 2), int(column + 3))
        return usage
    }
}
