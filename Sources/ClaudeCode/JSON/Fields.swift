import Foundation
import HostSystem

/// A JSON object read leniently: a missing or mistyped member is nil, and members that nobody asks for cost nothing.
/// The CLI's formats are undocumented and change, so no surprise in one field may cost the whole line.
struct Fields: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    /// The longest line of a transcript or of the CLI's output that is read.
    static let lineLimit = 64 << 20

    private static let decoder = JSONDecoder()
    private let container: KeyedDecodingContainer<Key>

    init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Key.self) }

    init?(json: [UInt8]) {
        guard let fields = try? Self.decoder.decode(Fields.self, from: Data(JSONRepair.repaired(json))) else {
            return nil
        }
        self = fields
    }

    var keys: [String] { container.allKeys.map(\.stringValue) }

    func string(_ key: String) -> String? { value(key) }
    func int(_ key: String) -> Int? { double(key).flatMap { Int(exactly: $0.rounded()) } }
    func double(_ key: String) -> Double? { value(key) }
    func flag(_ key: String) -> Bool { value(key) ?? false }
    func object(_ key: String) -> Fields? { value(key) }
    func objects(_ key: String) -> [Fields] { (value(key) as [Element]?)?.compactMap(\.fields) ?? [] }

    func value<Value: Decodable>(_ key: String) -> Value? {
        try? container.decodeIfPresent(Value.self, forKey: Key(stringValue: key))
    }

    private struct Element: Decodable {
        let fields: Fields?
        init(from decoder: any Decoder) { fields = try? Fields(from: decoder) }
    }
}
