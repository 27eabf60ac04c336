/// What one check of the installation found.
public struct Diagnosis: Codable, Equatable, Identifiable, Sendable {
    /// The outcome of a check. Treat a status that you do not know as a warning.
    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let ok = Self(rawValue: "ok")
        /// ILS works, but some feature does not, or may soon fail.
        public static let warning = Self(rawValue: "warning")
        /// Something is broken and needs fixing.
        public static let problem = Self(rawValue: "problem")
    }

    /// Names the check, and stays the same across releases.
    public var id: String
    public var title: String
    public var status: Status
    /// What the check found, for a person to read.
    public var detail: String
    /// How to fix it, or nil if there is nothing to do.
    public var advice: String?

    package init(_ id: String, _ title: String, _ status: Status = .ok, detail: String, advice: String? = nil) {
        self.id = id
        self.title = title
        self.status = status
        self.detail = detail
        self.advice = advice
    }
}
