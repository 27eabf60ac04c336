import Foundation
import ILSShared

/// A JSON object read leniently: a missing or mistyped member is nil, and members are decoded only on demand. The CLI's
/// formats are undocumented and change, so one unexpected field must not invalidate the whole line.
struct Fields: Sendable {
    /// The longest line of a transcript or of the CLI's output that is read.
    static let lineLimit = 64 << 20

    private let tape: JSONTape
    private let token: Int

    /// The object that the text starts with, after a byte order mark if there is one.
    init?(json: [UInt8]) { self.init(json, in: (json.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)..<json.count) }

    init?(_ bytes: [UInt8], in range: Range<Int>) {
        guard let tape = JSONTape(bytes, in: range) else { return nil }
        (self.tape, token) = (tape, 0)
    }

    private init?(_ token: Int, of tape: JSONTape) {
        guard tape.firstByte(of: token) == "{" else { return nil }
        (self.tape, self.token) = (tape, token)
    }

    /// Where it lies among the bytes that it was read from.
    var range: Range<Int> { tape.tokens[token].start..<tape.tokens[token].end }
    var keys: [String] { tape.members(of: token).map(\.key) }

    func has(_ key: String) -> Bool { find(key) != nil }
    func string(_ key: String) -> String? { string(key, limit: .max)?.text }
    func int(_ key: String) -> Int? { double(key).flatMap { Int(exactly: $0.rounded()) } }
    func double(_ key: String) -> Double? { find(key).flatMap(tape.number) }
    /// An amount in US dollars. Nil if it is negative or implausibly large, so that sums cannot overflow.
    func dollars(_ key: String) -> Double? { double(key).flatMap { (0..<1e9).contains($0) ? $0 : nil } }
    /// A time that is given as a count since 1970. Nil if it is implausible.
    func date(seconds key: String, scale: Double = 1) -> Date? {
        double(key).flatMap { (0..<1e11).contains($0 / scale) ? Date(timeIntervalSince1970: $0 / scale) : nil }
    }

    func flag(_ key: String) -> Bool { find(key).map(tape.firstByte) == "t" }
    func object(_ key: String) -> Fields? { find(key).flatMap { Fields($0, of: tape) } }
    func json(_ key: String) -> JSONValue? { json(key, stringLimit: .max)?.value }

    func json(_ key: String, stringLimit: Int) -> (value: JSONValue, isCut: Bool)? {
        var isCut = false
        return find(key).map { (tape.value(at: $0, stringLimit: stringLimit, isCut: &isCut), isCut) }
    }

    /// About the first `limit` bytes.
    func string(_ key: String, limit: Int) -> (text: String, isCut: Bool)? {
        find(key).flatMap { tape.string(at: $0, limit: limit) }
    }

    func objects(_ key: String) -> [Fields] {
        guard let list = find(key), tape.firstByte(of: list) == "[" else { return [] }
        return tape.children(of: list).compactMap { Fields($0, of: tape) }
    }

    private func find(_ key: String) -> Int? {
        if let value = tape.member(of: token, spelled: key) { return value }
        // Only a key that is more than a plain name, such as a path, may have been written with escapes.
        let mayBeEscaped = key.utf8.contains { $0 < 0x30 || $0 == 0x5C || $0 > 0x7E }
        return mayBeEscaped ? tape.members(of: token).first { $0.key == key }?.value : nil
    }
}
