import Foundation
import HostSystem

/// SplitMix64, so that a failing property test can be run again from its seed.
struct Seeded: RandomNumberGenerator {
    private var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    /// Text made of pieces that tend to trip parsers.
    mutating func text(from pieces: [String] = Seeded.awkward, upTo count: Int = 12) -> String {
        (0..<Int.random(in: 0...count, using: &self)).compactMap { _ in pieces.randomElement(using: &self) }.joined()
    }

    mutating func chunks(of bytes: [UInt8]) -> [[UInt8]] {
        var (rest, chunks) = (bytes[...], [[UInt8]]())
        while !rest.isEmpty {
            chunks.append(Array(rest.prefix(Int.random(in: 1...9, using: &self))))
            rest = rest.dropFirst(chunks[chunks.count - 1].count)
        }
        return chunks
    }

    static let awkward = [
        "a", " ", "😀", "é", "\u{301}", "\u{2028}", "\u{85}", "\\", "\"", "\\ud83d", ":", "%", "+", "<", "\0",
    ]
}

func withScratchFolder(_ body: (String) async throws -> Void) async throws {
    let folder = NSTemporaryDirectory() + "/ils-" + UUID().uuidString.prefix(8)
    try Files.makePrivateFolder(folder)
    defer { try? FileManager.default.removeItem(atPath: folder) }
    try await body(Files.resolve(folder))
}
