import Foundation
import ILSShared
import Testing

struct JSONDocumentTests {
    private func value(_ random: inout Seeded, depth: Int = 0) -> JSONValue {
        switch Int.random(in: 0..<(depth < 3 ? 6 : 4), using: &random) {
        case 0: .null
        case 1: .bool(.random(using: &random))
        case 2: .number(Double(Int.random(in: -99...99, using: &random)) / 4)
        case 3: .string(random.text())
        case 4: .array((0..<Int.random(in: 0...3, using: &random)).map { _ in value(&random, depth: depth + 1) })
        default: ["a": value(&random, depth: depth + 1), "b\"": value(&random, depth: depth + 1)]
        }
    }

    @Test func anyRunOfEditsReadsBackAsFoundationReadsIt() throws {
        for seed in 0..<100 {
            var random = Seeded(seed)
            var document = try JSONDocument(text: ["", "{ }", "{\r\n\t\"in\": {}\r\n}", #"{"in":{}}"#][seed % 4])
            var expected: [String: JSONValue] = [:]
            for _ in 0..<12 {
                let key = random.text(from: ["k", "\"", "😀"], upTo: 1)
                expected[key] = Bool.random(using: &random) ? value(&random) : nil
                try document.update(["in", key], to: expected[key].map { JSONNode($0) })
                let read = try JSONDecoder().decode(JSONValue.self, from: Data(document.bytes))
                #expect(read["in"]?.object ?? [:] == expected && read == document.root.value, "seed \(seed)")
            }
        }
    }

    @Test func whatItAcceptsFoundationAcceptsToo() {
        let pieces = ["{", "}", "[", "]", ",", ":", "\"a\"", "\"", "\\", "1", "-", "0", ".", " ", "true", "\n"]
        var accepted = 0
        for seed in 0..<3000 {
            var random = Seeded(seed)
            let text = "{\"k\":" + random.text(from: pieces, upTo: 5) + "}"
            guard let document = try? JSONDocument(text: text) else { continue }
            accepted += 1
            #expect(
                (try? JSONDecoder().decode(JSONValue.self, from: Data(text.utf8))) == document.root.value, "\(text)")
        }
        #expect(accepted > 100)
    }

    @Test func anEditKeepsEveryOtherByte() throws {
        var document = try JSONDocument(
            text: "{\r\n\t\"n\": 1.0E2,\r\n\t\"d\": 1,\r\n\t\"s\": \"\\ud83d\",\r\n\t\"d\": 2\r\n}")
        try document.set(["d"], to: nil)
        try document.set(["x", "y"], to: .bool(true))
        #expect(
            document.text
                == "{\r\n\t\"n\": 1.0E2,\r\n\t\"s\": \"\\ud83d\",\r\n\t\"x\": {\r\n\t\t\"y\": true\r\n\t}\r\n}")
        #expect(throws: TextProblem.self) { try document.set(["n", "y"], to: .bool(true)) }
    }

    @Test(arguments: [
        ("\u{FEFF}{\"é\": x}", "Line 1, column 7: Expected a value."),
        ("{\n// no\n}", "Line 2, column 1: JSON allows no comments."),
        ("[]", "Line 1, column 1: This must be a JSON object, in { and }."),
        ("{\"a\":" + String(repeating: "[", count: 999), "Line 1, column 133: This is nested deeper than 128 levels."),
    ])
    func aMistakeHasItsPlace(text: String, message: String) {
        #expect(#expect(throws: TextProblem.self) { try JSONDocument(text: text) }?.description == message)
    }
}
