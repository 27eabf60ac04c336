import HostSystem
import ILSShared

/// Anthropic's list prices, in US dollars for a million tokens. A test holds them against the CLI's own sums.
package enum PriceList {
    private struct Rates {
        let input: Double
        let output: Double
        let cacheRead: Double
        /// What fast mode multiplies every rate by.
        var fast = 1.0
        /// Past this many tokens of input, the two factors apply to input and output.
        var longContext: (from: Int, input: Double, output: Double)?
    }

    package static let date = "2027-01-01"

    private static let rates: [String: Rates] = {
        let overTwoHundredThousand = (from: 200_000, input: 2.0, output: 1.5)
        let groups: [([String], Rates)] = [
            (["fable-5-2", "mythos-5-2"], Rates(input: 8, output: 40, cacheRead: 0.2, fast: 2)),
            (["fable-5-1", "mythos-5-1"], Rates(input: 10, output: 50, cacheRead: 0.25)),
            (["fable-5", "mythos-5"], Rates(input: 10, output: 50, cacheRead: 1)),
            (["opus-5-6", "opus-5-5"], Rates(input: 4, output: 20, cacheRead: 0.2, fast: 2)),
            (["opus-5", "opus-4-8"], Rates(input: 5, output: 25, cacheRead: 0.5, fast: 2)),
            (["opus-4-7", "opus-4-6"], Rates(input: 5, output: 25, cacheRead: 0.5, fast: 6)),
            (["opus-4-5"], Rates(input: 5, output: 25, cacheRead: 0.5)),
            (["opus-4-1", "opus-4", "opus-4-0", "3-opus"], Rates(input: 15, output: 75, cacheRead: 1.5)),
            (["sonnet-5-6", "sonnet-5-5"], Rates(input: 2, output: 10, cacheRead: 0.1)),
            (["sonnet-5"], Rates(input: 2, output: 10, cacheRead: 0.2)),
            (["sonnet-4-6", "3-7-sonnet", "3-5-sonnet", "3-sonnet"], Rates(input: 3, output: 15, cacheRead: 0.3)),
            // The CLI has dropped this surcharge, but it applied for as long as these models had a long context.
            (
                ["sonnet-4-5", "sonnet-4", "sonnet-4-0"],
                Rates(input: 3, output: 15, cacheRead: 0.3, longContext: overTwoHundredThousand)
            ),
            (["haiku-5-5"], Rates(input: 0.1, output: 0.5, cacheRead: 0.01, longContext: (100_000, 5, 5))),
            (["haiku-4-5"], Rates(input: 1, output: 5, cacheRead: 0.1)),
            (["3-5-haiku"], Rates(input: 0.8, output: 4, cacheRead: 0.08)),
            (["3-haiku"], Rates(input: 0.25, output: 1.25, cacheRead: 0.03)),
        ]
        return Dictionary(uniqueKeysWithValues: groups.flatMap { names, rates in names.map { ($0, rates) } })
    }()

    private static let (fiveMinuteCache, hourCache, usOnly, webSearch) = (1.25, 2.0, 1.1, 0.01)
    /// By the model's id as it was written, since every reply is looked up.
    private static let known = Locked<[String: Rates?]>([:])

    /// Nil for a model that is not in the list.
    package static func cost(of call: ModelCall) -> Double? {
        guard let rates = rates(of: call.model) else { return nil }
        let usage = call.usage
        let written =
            Double(usage.cacheCreationInputTokens - call.hourCacheTokens) * fiveMinuteCache
            + Double(call.hourCacheTokens) * hourCache
        var input =
            (Double(usage.inputTokens) + written) * rates.input + Double(usage.cacheReadInputTokens) * rates.cacheRead
        var output = Double(usage.outputTokens) * rates.output
        if let long = rates.longContext, usage.total - usage.outputTokens > long.from {
            (input, output) = (input * long.input, output * long.output)
        }
        let factor = (call.isFast ? rates.fast : 1) * (call.isUSOnly ? usOnly : 1)
        return (input + output) * factor / 1e6 + Double(call.webSearches) * webSearch
    }

    /// Cloud providers wrap the name, as in `us.anthropic.claude-sonnet-4-5-20250929-v1:0` or `claude-opus-4@20250514`.
    private static func rates(of model: String) -> Rates? {
        known.withLock { known in
            if let found = known[model] { return found }
            let name = model.prefix(300).lowercased().replacing(".", with: "-")
                .firstMatch(of: /claude-((?:\d-){0,2}[a-z]+(?:-\d{1,2}\b){0,2})/)?.1
            let found = name.flatMap { rates[String($0)] }
            if known.count < 1000 { known[model] = .some(found) }
            return found
        }
    }
}
