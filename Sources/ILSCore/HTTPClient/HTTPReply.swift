import Foundation

/// What an outside service has answered.
package struct HTTPReply: Sendable {
    /// The headers that ILS has a use for.
    private static let headerNames = ["retry-after", "x-ratelimit-remaining", "x-ratelimit-reset"]
    private static let separator = "\u{1F}"

    /// For `--write-out`: curl prints the status and the headers after the body.
    static let curlFormat = (["", "%{response_code}"] + headerNames.map { "%header{\($0)}" }).joined(
        separator: separator)

    package let status: Int
    /// Names are in lower case. A header that the reply lacks has an empty value.
    package let headers: [String: String]
    package let body: String

    init(curlOutput: String) {
        let parts = curlOutput.components(separatedBy: Self.separator)
        let fields = parts.suffix(Self.headerNames.count + 1)
        status = fields.first.flatMap { Int($0) } ?? 0
        headers = Dictionary(uniqueKeysWithValues: zip(Self.headerNames, fields.dropFirst()))
        body = parts.dropLast(fields.count).joined(separator: Self.separator)
    }

    /// The delay that `Retry-After` asks for. The header holds either a number of seconds or a date.
    package func secondsToWait(from now: Date) -> TimeInterval? {
        let text = headers["retry-after"] ?? ""
        if let seconds = UInt32(text) { return TimeInterval(seconds) }
        let format = DateFormatter()
        format.locale = Locale(identifier: "en_US_POSIX")
        format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
        return format.date(from: text).map { max(0, $0.timeIntervalSince(now)) }
    }
}
