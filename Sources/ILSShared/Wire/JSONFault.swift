import Foundation

/// What is wrong with JSON that a person or a program wrote. `JSONDecoder`'s own errors often do not say where.
package enum JSONFault: Error {
    /// Carries the parser's message, which names the line and column if it knows them.
    case syntax(String)
    case notAnObject
    /// A number does not fit its field. The decoder does not say which.
    case number
    /// `problem` completes a sentence that starts with the field's name.
    case field(String, problem: String)

    package static func decode<Value: Decodable>(_ json: Data) throws(JSONFault) -> Value {
        do {
            return try WireFormat.decoder.decode(Value.self, from: json)
        } catch {
            throw fault(error as? DecodingError) ?? syntaxFault(in: json)
        }
    }

    private static func fault(_ error: DecodingError?) -> JSONFault? {
        let name = { (path: [any CodingKey]) in path.map(\.stringValue).joined(separator: ".") }
        switch error {
        case .keyNotFound(let key, let context):
            return .field(name(context.codingPath + [key]), problem: "is missing")
        case .typeMismatch(let type, let context), .valueNotFound(let type, let context):
            return context.codingPath.isEmpty
                ? .notAnObject : .field(name(context.codingPath), problem: "must be \(noun(for: type))")
        case .dataCorrupted(let context) where context.debugDescription == WireFormat.dateProblem:
            return .field(name(context.codingPath), problem: WireFormat.dateProblem)
        default:
            return nil
        }
    }

    private static func syntaxFault(in json: Data) -> JSONFault {
        do {
            _ = try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)
            return .number
        } catch {
            let words = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? ""
            return .syntax(
                String(words.prefix(200)).replacing(/character (\d+)/) { match in
                    let lines = json.prefix(Int(match.1) ?? 0).split(separator: 0x0A, omittingEmptySubsequences: false)
                    return "line \(lines.count), column \((lines.last?.count ?? 0) + 1)"
                })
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
}
