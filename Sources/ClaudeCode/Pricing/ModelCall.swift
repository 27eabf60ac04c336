import ILSShared

/// Everything about one call of a model that its price depends on.
package struct ModelCall: Equatable, Sendable {
    package var model: String
    package var usage = Usage()
    /// The part of the cache writes that lasts an hour, and not five minutes.
    package var hourCacheTokens = 0
    package var webSearches = 0
    package var isFast = false
    /// Whether it had to run in the United States.
    package var isUSOnly = false

    package init(model: String) { self.model = model }

    init(model: String, _ fields: Fields) {
        self.model = model
        usage = Usage(fields)
        let inHourCache = fields.object("cache_creation")?.int("ephemeral_1h_input_tokens") ?? 0
        hourCacheTokens = min(max(0, inHourCache), usage.cacheCreationInputTokens)
        webSearches = min(max(0, fields.object("server_tool_use")?.int("web_search_requests") ?? 0), 1 << 20)
        (isFast, isUSOnly) = (fields.string("speed") == "fast", fields.string("inference_geo") == "us")
    }
}
