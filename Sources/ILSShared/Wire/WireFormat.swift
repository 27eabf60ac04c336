import Foundation

/// The JSON dialect of the API: camelCase keys, absent values left out, dates in ISO 8601 UTC.
package enum WireFormat {
    package static let encoder: JSONEncoder = {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.dateEncodingStrategy = .custom { date, encoder in try text(of: date).encode(to: encoder) }
        return encoder
    }()

    package static let decoder: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { decoder in
            guard let date = date(from: try String(from: decoder)) else {
                throw DecodingError.dataCorrupted(
                    .init(codingPath: decoder.codingPath, debugDescription: dateProblem))
            }
            return date
        }
        return decoder
    }()

    static let dateProblem = "must be a time in ISO 8601, such as 2027-01-31T07:00:00Z"

    private static let withMilliseconds = Date.ISO8601FormatStyle(includingFractionalSeconds: true)

    package static func text(of date: Date) -> String {
        // The formatter truncates, so without the nudge a parsed date could come back a millisecond early.
        withMilliseconds.format(date + 0.0001)
    }

    package static func date(from text: String) -> Date? {
        (try? withMilliseconds.parse(text)) ?? (try? Date.ISO8601FormatStyle().parse(text))
    }
}

/// The wrapper around every successful reply.
package struct Envelope<Content> {
    package var success = true
    package var data: Content

    package init(_ data: Content) { self.data = data }
}

extension Envelope: Encodable where Content: Encodable {}
extension Envelope: Decodable where Content: Decodable {}
