import Foundation
import ILSAccess
import ILSShared
import Testing

struct PairingCodeTests {
    private let start = Date(timeIntervalSince1970: 0)
    private var codes = PairingCodes()

    private mutating func outcome(of code: String, from address: String = "a", after seconds: Double) -> ErrorCode? {
        do {
            try codes.redeem(code, from: address, at: start + seconds)
            return nil
        } catch {
            return error.code
        }
    }

    @Test mutating func aCodeLastsTenMinutesAndForgivesTyping() throws {
        let (first, second) = (codes.issue(at: start), codes.issue(at: start))
        let typed = (first.prefix(5) + " - " + first.suffix(5)).lowercased().replacing("0", with: "o")
        #expect(outcome(of: typed, after: 599) == nil)
        #expect(outcome(of: second, after: 601) == .unauthorized)
    }

    @Test mutating func guessingLocksOutOneAddressForAMinute() throws {
        let (first, second) = (codes.issue(at: start), codes.issue(at: start))
        for _ in 1...5 { #expect(outcome(of: "", after: 0) == .unauthorized) }
        #expect(outcome(of: first, after: 59) == .rateLimited)
        #expect(outcome(of: first, from: "b", after: 59) == nil)
        #expect(outcome(of: second, after: 61) == nil)
    }

    @Test mutating func manyAddressesDoNotBuyManyGuesses() {
        let outcomes = (1...16).map { outcome(of: "", from: "\($0)", after: 0) }
        #expect(outcomes.suffix(2) == [.unauthorized, .rateLimited])
    }
}
