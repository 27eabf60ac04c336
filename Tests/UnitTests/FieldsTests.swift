import Foundation
import ILSShared
import Testing

@testable import ClaudeCode

struct FieldsTests {
    @Test func anyMixOfSurrogateEscapesDecodesAsUTF16Would() {
        let units: [String: [UInt16]] = [
            #"\ud83d"#: [0xD83D], #"\uDE00"#: [0xDE00], #"\\"#: [0x5C], "ud83d": Array("ud83d".utf16),
            #"\u0041"#: [0x41],
        ]
        for seed in 0..<300 {
            var random = Seeded(seed)
            let pieces = (0..<6).compactMap { _ in units.keys.sorted().randomElement(using: &random) }
            let expected = String(decoding: pieces.flatMap { units[$0] ?? [] }, as: UTF16.self)
            #expect(Fields(json: Array(#"{"t":"\#(pieces.joined())"}"#.utf8))?.string("t") == expected, "seed \(seed)")
        }
    }

    private func value(_ random: inout Seeded, depth: Int) -> JSONValue {
        let count = Int.random(in: 0...3, using: &random)
        switch Int.random(in: 0...(depth > 0 ? 5 : 3), using: &random) {
        case 0: return count == 0 ? .null : .bool(count == 1)
        case 1: return .number(Double.random(in: -1...1, using: &random) * pow(1e9, Double(count)))
        case 2, 3: return .string(random.text(from: Seeded.awkward + ["/", "\n", "\t", "{", "}", ","]))
        case 4: return .array((0..<count).map { _ in value(&random, depth: depth - 1) })
        default:
            return .object(
                Dictionary((0..<count).map { _ in (random.text(), value(&random, depth: depth - 1)) }) { $1 })
        }
    }

    @Test func whateverFoundationWritesReadsBackAndNoPartOfItIsWhole() throws {
        for seed in 0..<300 {
            var random = Seeded(seed)
            let (key, expected) = (random.text(), value(&random, depth: 3))
            let encoder = JSONEncoder()
            encoder.outputFormatting = seed.isMultiple(of: 2) ? [.prettyPrinted] : []
            let json = Array(try encoder.encode([key: expected]))
            #expect(Fields(json: json)?.json(key) == expected, "seed \(seed)")
            #expect(json.indices.allSatisfy { Fields(json, in: 0..<$0) == nil }, "seed \(seed)")
        }
    }

    @Test func aLimitCutsBetweenCharactersAndDeepNestingCostsOnlyItself() {
        let deep = String(repeating: "[", count: 100_000) + String(repeating: "]", count: 100_000)
        let fields = Fields(json: Array(#"{"deep":\#(deep),"t":"a\né😀b"}"#.utf8))
        #expect(
            (0...9).map { fields?.string("t", limit: $0)?.text.unicodeScalars.count } == [0, 1, 2, 3, 3, 4, 4, 4, 4, 5])
        #expect(fields?.string("t", limit: 8)?.isCut == true && fields?.string("t", limit: 9)?.isCut == false)
        #expect(fields?.json("deep")?.array?.count == 1)
    }
}
