import Database
import Foundation

/// A type that is stored in one column, and can be read from it again.
package protocol ColumnValue: SQLValue, Equatable {
    init(from row: Row, at index: Int32) throws
}

/// Ties a property of a record to a named column, for reading and for writing.
package struct Column<Record>: Sendable {
    package typealias Path<Value> = WritableKeyPath<Record, Value> & Sendable

    package let name: String
    package let value: @Sendable (Record) -> any SQLValue
    package let read: @Sendable (Row, _ index: Int32, inout Record) throws -> Void
    /// Puts the old value back, if a change touched this column.
    package let undo: @Sendable (_ change: (before: Record, after: Record), inout Record) -> Void

    package init<Value: ColumnValue>(_ name: String, _ path: any Path<Value>) {
        self.init(name, path, encode: { $0 }, decode: { try Value(from: $0, at: $1) })
    }

    package init<Value: Codable & Equatable & Sendable>(_ name: String, json path: any Path<Value>) {
        self.init(name, path, encode: { JSONColumn($0) }, decode: { try $0.json($1) })
    }

    private init<Value: Equatable & Sendable>(
        _ name: String, _ path: any Path<Value>, encode: @escaping @Sendable (Value) -> any SQLValue,
        decode: @escaping @Sendable (Row, Int32) throws -> Value
    ) {
        self.name = name
        value = { encode($0[keyPath: path]) }
        read = { row, index, record in record[keyPath: path] = try decode(row, index) }
        undo = { change, record in
            let old = change.before[keyPath: path]
            if old != change.after[keyPath: path] { record[keyPath: path] = old }
        }
    }
}

extension String: ColumnValue {
    package init(from row: Row, at index: Int32) { self = row.string(index) }
}

extension Int: ColumnValue {
    package init(from row: Row, at index: Int32) { self = row.int(index) }
}

extension Bool: ColumnValue {
    package init(from row: Row, at index: Int32) { self = row.int(index) != 0 }
}

extension Double: ColumnValue {
    package init(from row: Row, at index: Int32) { self = row.double(index) }
}

extension Date: ColumnValue {
    package init(from row: Row, at index: Int32) { self = row.date(index) }
}

extension Optional: ColumnValue where Wrapped: ColumnValue {
    package init(from row: Row, at index: Int32) throws {
        self = try row.optional(index) { $0 }.map { try Wrapped(from: row, at: $0) }
    }
}
