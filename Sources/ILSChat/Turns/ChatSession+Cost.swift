import ILSHistory

/// Charges the session for what the CLI's running total has grown by, so that a turn that is killed counts too.
///
/// That total also includes costs that no result reports: a stopped subagent, or turns in the user's terminal.
extension ChatSession {
    /// A new process may start below the old one's total, since a killed CLI does not record its last calls.
    func noteCostBaseline(_ total: Double) {
        guard process?.facts.hasCostBaseline == false else { return }
        process?.facts.hasCostBaseline = true
        charge(atLeast: 0, runningTotal: total)
    }

    func charge(upTo total: Double) {
        guard process?.facts.hasCostBaseline == true, total > record.segments.last?.runningCostUSD ?? 0 else { return }
        charge(atLeast: 0, runningTotal: total)
    }

    /// Without a baseline, the turn's own cost is all that is known for sure.
    func charge(turn costUSD: Double, runningTotal total: Double) {
        guard process?.facts.hasCostBaseline != true else { return charge(upTo: total) }
        process?.facts.hasCostBaseline = true
        charge(atLeast: costUSD, runningTotal: total)
    }

    private func charge(atLeast minimum: Double, runningTotal: Double) {
        let amount = max(minimum, record.segments.last?.runningCostUSD.map { runningTotal - $0 } ?? 0)
        edit { record in
            if amount > 0 { record.totalCostUSD = (record.totalCostUSD ?? 0) + amount }
            record.segments[record.segments.count - 1].runningCostUSD = runningTotal
        }
        if amount > 0 { ledger.charge(amount, to: record, model: replies.model, at: clock.now) }
    }
}
