import Foundation

/// What is wrong with JSON that a person or a program wrote. `JSONDecoder`'s own errors often do not say where.
package enum JSONFault: Error {
    /// With the parser's words for it, which name the line and column if it knows them.
    case syntax(String)
    case notAnObject
    /// `problem` completes a sentence that starts with the field's name.
    case field(String, problem: String)

    package static func decode<Value: Decodable>(_ json: Data) throws(JSONFault) -> Value {
        do {
            return try WireFormat.decoder.decode(Value.self, from: json)
        } catch {
            throw fault(error as? DecodingError) ?? unplacedFault(in: json, decodedAs: Value.self)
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
        default:
            return nil
        }
    }

    /// The decoder reports a fraction where a whole number belongs as bad syntax. Leaving members out finds it.
    private static func unplacedFault(in json: Data, decodedAs type: (some Decodable).Type) -> JSONFault {
        guard json.count < 100_000, let members = try? JSONDecoder().decode([String: JSONValue].self, from: json) else {
            return .syntax(syntaxError(in: json))
        }
        let culprit = members.keys.sorted().prefix(32).first { key in
            let rest = try? JSONEncoder().encode(members.filter { $0.key != key })
            return rest.flatMap { try? WireFormat.decoder.decode(type, from: $0) } != nil
        }
        return culprit.map { .field($0, problem: "has a value that does not fit") } ?? .syntax("A value does not fit.")
    }

    private static func syntaxError(in json: Data) -> String {
        do {
            _ = try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)
            return "A value does not fit."
        } catch {
            let words = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? ""
            return String(words.prefix(200)).replacing(/character (\d+)/) { match in
                let lines = json.prefix(Int(match.1) ?? 0).split(separator: 0x0A, omittingEmptySubsequences: false)
                return "line \(lines.count), column \((lines.last?.count ?? 0) + 1)"
            }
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
