import Foundation

/// Why the server refused or failed a request.
public struct APIError: Error, Equatable, Sendable {
    public var code: ErrorCode
    /// A sentence for a person.
    public var reason: String
    /// How many seconds to wait before trying again. It travels in the `Retry-After` header.
    public var retryAfter: Int?
    /// The SHA256 fingerprint that an SSH host showed, with `hostKeyUnknown` and `hostKeyChanged`.
    public var hostKey: String?
    /// With `untrusted`: what to ask the user before trusting the folder.
    public var trustQuestion: TrustQuestion?
    /// With a merge conflict: a message that asks Claude to resolve it.
    public var suggestedPrompt: String?

    package init(_ code: ErrorCode, _ reason: String, retryAfter: Int? = nil, hostKey: String? = nil) {
        self.code = code
        self.reason = reason
        self.retryAfter = retryAfter
        self.hostKey = hostKey
    }
}

extension APIError: LocalizedError {
    public var errorDescription: String? { reason }
}

extension APIError: Codable {
    private enum CodingKeys: CodingKey { case error, code, reason, hostKey, trustQuestion, suggestedPrompt }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        code = try container.decode(ErrorCode.self, forKey: .code)
        reason = try container.decode(String.self, forKey: .reason)
        hostKey = try container.decodeIfPresent(String.self, forKey: .hostKey)
        trustQuestion = try container.decodeIfPresent(TrustQuestion.self, forKey: .trustQuestion)
        suggestedPrompt = try container.decodeIfPresent(String.self, forKey: .suggestedPrompt)
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(true, forKey: .error)
        try container.encode(code, forKey: .code)
        try container.encode(reason, forKey: .reason)
        try container.encodeIfPresent(hostKey, forKey: .hostKey)
        try container.encodeIfPresent(trustQuestion, forKey: .trustQuestion)
        try container.encodeIfPresent(suggestedPrompt, forKey: .suggestedPrompt)
    }
}

/// The kind of a failure, for programs. Replies and `error` events share these codes.
public struct ErrorCode: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let badRequest = Self(rawValue: "BAD_REQUEST")
    public static let unauthorized = Self(rawValue: "UNAUTHORIZED")
    public static let forbidden = Self(rawValue: "FORBIDDEN")
    /// It would start Claude Code or git in a folder that is not trusted.
    public static let untrusted = Self(rawValue: "UNTRUSTED")
    public static let notFound = Self(rawValue: "NOT_FOUND")
    public static let methodNotAllowed = Self(rawValue: "METHOD_NOT_ALLOWED")
    /// The request conflicts with the current state, for example because a `revision` is stale.
    public static let conflict = Self(rawValue: "CONFLICT")
    /// Another `claude` process has the session open.
    public static let sessionLive = Self(rawValue: "SESSION_LIVE")
    /// The session is external, and accepts no messages until it is adopted.
    public static let readOnly = Self(rawValue: "READ_ONLY")
    /// The session has reached its `maxBudgetUSD`.
    public static let budgetExhausted = Self(rawValue: "BUDGET_EXHAUSTED")
    /// The SSH host is new. Repeat the request with its `hostKey` to trust it.
    public static let hostKeyUnknown = Self(rawValue: "HOST_KEY_UNKNOWN")
    /// The SSH host's key differs from the pinned one. Repeating the request with the new `hostKey` replaces the
    /// pin, so do that only once the user has confirmed the key.
    public static let hostKeyChanged = Self(rawValue: "HOST_KEY_CHANGED")
    public static let tooLarge = Self(rawValue: "TOO_LARGE")
    /// The request is well-formed, but a value in it is not acceptable.
    public static let validation = Self(rawValue: "VALIDATION_ERROR")
    /// Too many requests were made. `APIError.retryAfter` may say how long to wait.
    public static let rateLimited = Self(rawValue: "RATE_LIMITED")
    public static let internalError = Self(rawValue: "INTERNAL_ERROR")
    /// A service or program that the server depends on failed.
    public static let upstream = Self(rawValue: "UPSTREAM_ERROR")
    /// The server cannot do this at present. Clients treat it as temporary.
    public static let unavailable = Self(rawValue: "SERVICE_UNAVAILABLE")

    // These four come only in `error` events.
    public static let notLoggedIn = Self(rawValue: "NOT_LOGGED_IN")
    public static let maxTurns = Self(rawValue: "MAX_TURNS")
    public static let claudeExited = Self(rawValue: "CLAUDE_EXITED")
    public static let timeout = Self(rawValue: "TIMEOUT")
}
