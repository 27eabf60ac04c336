/// Describes the model API's failures in sentences for a person.
enum ModelFailure {
    private static let prefix = "API Error: "

    /// A nil status means that the API did not answer.
    static func sentence(forStatus status: Int?) -> String {
        switch status {
        case 401, 403: "The model API refused Claude Code's login."
        case 429: "The model API is limiting requests."
        case 529: "The model API is overloaded."
        case .some(let status): "The model API answered with error \(status)."
        case nil: "The model API cannot be reached."
        }
    }

    /// What happened and what to do, then the CLI's own words. Nil unless those are a raw error.
    static func explanation(of report: String) -> String? {
        guard report.hasPrefix(prefix) else { return nil }
        let detail = report.dropFirst(prefix.count)
        guard let status = status(in: detail) else { return "Claude could not finish its answer.\nDetails: \(detail)" }
        let advice = status == 429 || status >= 500 ? " Try again in a moment." : ""
        return "\(sentence(forStatus: status))\(advice)\nDetails: \(detail)"
    }

    /// Extracts the HTTP status, which the CLI writes first, or in brackets after a few words.
    private static func status(in detail: Substring) -> Int? {
        let words = detail.prefix(60).split(separator: " ")
        let bracketed = words.filter { $0.first == "(" && $0.last == ")" }.map { $0.dropFirst().dropLast() }
        return (words.prefix(1) + bracketed).compactMap { Int($0) }.first { (400..<600).contains($0) }
    }
}
