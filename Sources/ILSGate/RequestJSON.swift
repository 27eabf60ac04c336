import Foundation
import ILSShared

/// Decodes what clients send, and says which field is at fault if that fails.
package enum RequestJSON {
    private static let depthLimit = 128
    /// Each value takes about fifty times as much memory to decode as it can take in the text.
    private static let valueLimit = 200_000

    /// No body counts as an empty object.
    package static func decode<Value: Decodable>(_ bytes: [UInt8]) throws(APIError) -> Value {
        let (depth, values) = shape(of: bytes)
        guard values <= valueLimit else {
            throw APIError(.tooLarge, "The JSON has more than the limit of \(valueLimit) values.")
        }
        guard depth <= depthLimit else {
            throw APIError(.badRequest, "The JSON is nested deeper than the limit of \(depthLimit).")
        }
        do {
            return try JSONFault.decode(bytes.isEmpty ? Data("{}".utf8) : Data(bytes))
        } catch {
            switch error {
            case .syntax(let words): throw APIError(.badRequest, "The body is not valid JSON. \(words)")
            case .number:
                throw APIError(
                    .validation, "A field that takes a whole number has a fraction, or one that is too large.")
            case .notAnObject: throw APIError(.badRequest, "The body must be a JSON object.")
            case .field(let name, let problem): throw APIError(.validation, "The field \(name) \(problem).")
            }
        }
    }

    private static func shape(of json: [UInt8]) -> (depth: Int, values: Int) {
        var values = 1
        var (depth, deepest, isInString, isEscaped) = (0, 0, false, false)
        for byte in json {
            switch Unicode.Scalar(byte) {
            case _ where isEscaped: isEscaped = false
            case "\\": isEscaped = isInString
            case "\"": isInString.toggle()
            case "{" where !isInString, "[" where !isInString: depth += 1
            case "}" where !isInString, "]" where !isInString: depth -= 1
            case "," where !isInString: values += 1
            default: break
            }
            deepest = max(deepest, depth)
        }
        return (deepest, values)
    }
}
