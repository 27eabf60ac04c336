import Database
import Foundation

/// A value that is kept in one column as JSON.
package struct JSONColumn<Value: Codable & Sendable>: SQLValue {
    package let value: Value

    package init(_ value: Value) { self.value = value }

    /// A value that cannot be encoded becomes NULL, which these columns reject.
    package var stored: StoredValue {
        (try? JSONEncoder().encode(value)).map { .text(String(decoding: $0, as: UTF8.self)) } ?? .null
    }
}

extension Row {
    package func json<Value: Decodable>(_ column: Int32) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(string(column).utf8))
    }
}
