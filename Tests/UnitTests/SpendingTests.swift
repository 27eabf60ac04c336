import ILSShared
import Testing

@testable import ILSHistory

struct SpendingTests {
    private func row(_ quarter: Int, listed: Double, output: Int = 50, model: String = "a") -> Spending {
        var row = Spending(quarter: quarter, model: model, listed: listed, hasEstimates: true, hasUnpriced: listed == 0)
        row.usage.outputTokens = output
        return row
    }

    private func exit(_ quarter: Int, _ cost: Double, output: Int) -> RecordedCost {
        RecordedCost(quarter: quarter, costUSD: cost, outputTokens: output)
    }

    @Test func aRecordReplacesTheEstimatesThatItCoversAndNoLaterOnes() {
        let rows = [row(0, listed: 4), row(900, listed: 2)]
        for recorded in [3.0, 5] {
            let settled = rows.settled(exits: [exit(0, recorded, output: 50)], charge: nil)
            #expect(settled.map(\.cost) == [recorded, 2] && settled.map(\.isEstimate) == [false, true])
        }
    }

    @Test func aRunThatWasKilledStillCounts() {
        let settled = [row(0, listed: 4), row(900, listed: 4)].settled(exits: [exit(900, 4, output: 50)], charge: nil)
        #expect(settled.map(\.cost) == [4, 4] && settled.allSatisfy(\.isEstimate))
    }

    @Test func aModelWithoutAPriceGetsWhatTheOthersDoNotExplain() {
        let rows = [row(0, listed: 0, model: "new"), row(0, listed: 1)]
        #expect(rows.settled(exits: [], charge: nil).map(\.cost) == [nil, 1])
        #expect(rows.settled(exits: [exit(0, 4, output: 100)], charge: nil).map(\.cost) == [3, 1])
    }

    @Test func theHeadersTotalIsNeverAddedToTheSameReplies() {
        let charge = RecordedCost(quarter: 0, costUSD: 5)
        for rows in [[], [row(0, listed: 4)], [row(0, listed: 2), row(900, listed: 3)]] {
            for exits in [[], [exit(900, 5, output: 100)]] {
                #expect(rows.settled(exits: exits, charge: charge).compactMap(\.cost).reduce(0, +) == 5)
            }
        }
    }
}
