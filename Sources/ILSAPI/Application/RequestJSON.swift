import Foundation
import ILSShared

/// Decodes what clients send, and says which field is at fault if that fails.
package enum RequestJSON {
    private static let depthLimit = 128

    /// No body counts as an empty object.
    package static func decode<Value: Decodable>(_ bytes: [UInt8]) throws(APIError) -> Value {
        guard depth(of: bytes) <= depthLimit else {
            throw APIError(.badRequest, "The JSON is nested deeper than the limit of \(depthLimit).")
        }
        do {
            return try WireFormat.decoder.decode(Value.self, from: bytes.isEmpty ? Data("{}".utf8) : Data(bytes))
        } catch {
            throw complaint(about: error as? DecodingError)
        }
    }

    private static func complaint(about error: DecodingError?) -> APIError {
        let name = { (path: [any CodingKey]) in path.map(\.stringValue).joined(separator: ".") }
        switch error {
        case .keyNotFound(let key, let context):
            return APIError(.validation, "The field \(name(context.codingPath + [key])) is missing.")
        case .typeMismatch(let type, let context) where !context.codingPath.isEmpty,
            .valueNotFound(let type, let context) where !context.codingPath.isEmpty:
            return APIError(.validation, "The field \(name(context.codingPath)) must be \(noun(for: type)).")
        case .dataCorrupted(let context) where !context.codingPath.isEmpty:
            return APIError(.validation, "The field \(name(context.codingPath)) has a value that does not fit.")
        case .dataCorrupted(let context):
            let detail = (context.underlyingError as NSError?)?.userInfo[NSDebugDescriptionErrorKey] as? String
            return APIError(.badRequest, "The body is not valid JSON. \(detail?.prefix(200) ?? "")")
        default:
            return APIError(.badRequest, "The body must be a JSON object.")
        }
    }

    private static func noun(for type: Any.Type) -> String {
        switch type {
        case is String.Type: "text"
        case is Int.Type: "a whole number"
        case is Double.Type: "a number"
        case is Bool.Type: "true or false"
        default: "an object"
        }
    }

    private static func depth(of json: [UInt8]) -> Int {
        var (depth, deepest, isInString, isEscaped) = (0, 0, false, false)
        for byte in json {
            switch Unicode.Scalar(byte) {
            case _ where isEscaped: isEscaped = false
            case "\\": isEscaped = isInString
            case "\"": isInString.toggle()
            case "{" where !isInString, "[" where !isInString: depth += 1
            case "}" where !isInString, "]" where !isInString: depth -= 1
            default: break
            }
            deepest = max(deepest, depth)
        }
        return deepest
    }
}
