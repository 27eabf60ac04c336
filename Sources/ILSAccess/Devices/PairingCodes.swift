import Cryptography
import Foundation
import ILSShared

/// One-time codes of 50 random bits, short enough to type. They live in memory only.
package struct PairingCodes: Sendable {
    /// A code that has not been used yet.
    package struct Issued: Codable, Sendable {
        let expiry: Date
        let deviceID: String?
    }

    package static let lifetime: TimeInterval = 600
    private static let guessLimit = 5
    /// The limit for all client addresses together, since an address that a proxy reports could be forged.
    private static let overallGuessLimit = 15
    private static let guessWindow: TimeInterval = 60
    /// Crockford's base 32, which has no letters that look like digits.
    private static let alphabet = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

    static let wrongCode = APIError(
        .unauthorized, "This code is wrong, used or too old. Run `ils pair` on the server for a new one.")

    var issued: [String: Issued] = [:]
    /// By address, so that one stranger cannot lock the owner out.
    private var wrongGuesses: [String: [Date]] = [:]

    package init() {}

    /// `deviceID` is the device that asks for it, if one does.
    package mutating func issue(at now: Date, for deviceID: String? = nil) -> String {
        let code = String(SecureRandom.bytes(10).map { Self.alphabet[Int($0) % 32] })
        issued = issued.filter { $0.value.expiry > now }
        issued[code] = Issued(expiry: now + Self.lifetime, deviceID: deviceID)
        // Only the owner can ask for a code, and should be able to use it at once.
        wrongGuesses = [:]
        return code
    }

    /// Returns the id of the device that asked for the code.
    @discardableResult
    package mutating func redeem(_ typed: String, from address: String, at now: Date) throws(APIError) -> String? {
        try checkGuessLimits(for: address, at: now)
        guard let code = issued.removeValue(forKey: Self.normalized(typed)), code.expiry > now else {
            wrongGuesses[address, default: []].append(now)
            throw Self.wrongCode
        }
        return code.deviceID
    }

    private mutating func checkGuessLimits(for address: String, at now: Date) throws(APIError) {
        wrongGuesses = wrongGuesses.mapValues { $0.filter { $0 + Self.guessWindow > now } }.filter { !$0.value.isEmpty }
        try Self.check(wrongGuesses[address] ?? [], limit: Self.guessLimit, at: now)
        try Self.check(Array(wrongGuesses.values.joined()), limit: Self.overallGuessLimit, at: now)
    }

    private static func check(_ guesses: [Date], limit: Int, at now: Date) throws(APIError) {
        guard guesses.count >= limit, let oldest = guesses.min() else { return }
        let wait = Int((oldest + guessWindow).timeIntervalSince(now).rounded(.up))
        throw APIError(.rateLimited, "Too many wrong codes. Try again in \(wait) seconds.", retryAfter: wait)
    }

    private static func normalized(_ typed: String) -> String {
        let lookalikes: [Character: Character] = ["O": "0", "I": "1", "L": "1"]
        return String(
            typed.prefix(100).uppercased().filter { $0 != "-" && !$0.isWhitespace }.map { lookalikes[$0] ?? $0 })
    }
}
