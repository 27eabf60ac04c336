import ILSShared

/// What one session used of one model in a quarter of an hour.
struct Spending: Hashable, Sendable {
    static let seconds = 900

    /// The time at which it begins, in seconds since 1970.
    let quarter: Int
    let model: String
    var usage = Usage()
    /// The sum of what each reply's own row says or, failing that, the price list.
    var listed = 0.0
    /// Whether any reply has no cost in its row, and whether any of those has no price either.
    var hasEstimates = false
    var hasUnpriced = false

    /// The result of `settle`. The cost is nil if nothing is known of it.
    var cost: Double?
    var isEstimate = false
    var isUnpriced = false

    static func quarter(of time: Double) -> Int { Int((time / Double(seconds)).rounded(.down)) * seconds }
}

/// An amount that the CLI says a session has cost. It includes calls that leave no reply, such as for a title.
struct RecordedCost: Equatable, Sendable {
    let quarter: Int
    let costUSD: Double
    /// The output that it was charged for, if known.
    var outputTokens: Int?
    var model = "unknown"
}

extension [Spending] {
    /// Gives one session's rows their costs. Recorded amounts replace the estimates of the replies that they cover.
    ///
    /// `exits` are what each run recorded as it ended, oldest first. `charge` is all that ILS has seen the session cost
    /// while it ran, which stands in its header. It covers the same replies again.
    func settled(exits: [RecordedCost], charge: RecordedCost?) -> [Spending] {
        var books = Books(
            rows: self, open: map { $0.hasEstimates ? 1 : 0 }, known: map { $0.hasEstimates ? 0 : $0.listed })
        for exit in exits { books.cover(with: exit) }
        if let charge { books.raise(to: charge) }
        return books.rows.indices.map { index in
            var (row, isOpen) = (books.rows[index], books.open[index] > 0)
            let cost = books.cost(at: index)
            (row.isEstimate, row.isUnpriced) = (isOpen && row.listed > 0, isOpen && row.hasUnpriced)
            row.cost = row.isUnpriced && cost == 0 ? nil : cost
            return row
        }
    }
}

private struct Books {
    var rows: [Spending]
    /// For each row, the share that no record covers yet, and the amount that records have given it.
    var open: [Double]
    var known: [Double]
    /// Sums of the same amounts in another order differ by about this much.
    private static let rounding = 1e-9

    func cost(at index: Int) -> Double { known[index] + rows[index].listed * open[index] }

    mutating func cover(with exit: RecordedCost) {
        let covered = rows.indices.filter { open[$0] > 0 && rows[$0].quarter <= exit.quarter }
        let estimate = covered.reduce(0) { $0 + rows[$1].listed * open[$1] }
        let output = covered.reduce(0) { $0 + Double(rows[$1].usage.outputTokens) * open[$1] }
        // A run that was killed recorded nothing, and a later run may be open. Their replies stay estimates.
        let isWhole = Double(exit.outputTokens ?? .max) + 0.5 >= output || exit.costUSD + Self.rounding >= estimate
        let factor = estimate > 0 ? min(1, exit.costUSD / estimate) : 1
        for index in covered {
            known[index] += rows[index].listed * open[index] * factor
            open[index] *= isWhole ? 0 : 1 - factor
        }
        add(exit.costUSD - estimate, toOneOf: covered, of: exit)
    }

    mutating func raise(to charge: RecordedCost) {
        let total = rows.indices.reduce(0) { $0 + cost(at: $1) }
        guard charge.costUSD + Self.rounding >= total else { return }
        (known, open) = (rows.indices.map(cost), open.map { _ in 0 })
        add(charge.costUSD - total, toOneOf: Array(rows.indices), of: charge)
    }

    /// What estimates do not explain belongs to models without a price, if there are any, and else to the latest row.
    private mutating func add(_ amount: Double, toOneOf indices: [Int], of record: RecordedCost) {
        guard amount > Self.rounding else { return }
        let unpriced = indices.filter { rows[$0].hasUnpriced && rows[$0].usage.total > 0 }
        let tokens = unpriced.reduce(0) { $0 + Double(rows[$1].usage.total) }
        for index in unpriced { known[index] += amount * Double(rows[index].usage.total) / tokens }
        guard unpriced.isEmpty else { return }
        if let latest = indices.last ?? rows.lastIndex(where: { $0.quarter <= record.quarter }) {
            known[latest] += amount
        } else {
            rows.insert(Spending(quarter: record.quarter, model: record.model), at: 0)
            open.insert(0, at: 0)
            known.insert(amount, at: 0)
        }
    }
}
