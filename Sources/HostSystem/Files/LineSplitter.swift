import CHostSystem

/// Cuts bytes into lines at LF alone, however they were chunked. Decoding comes after, so no character is ever split.
package struct LineSplitter: Sendable {
    package enum Line: Equatable, Sendable {
        case complete([UInt8])
        /// A line over the limit, which was not kept.
        case tooLong
    }

    private let limit: Int
    private var open: [UInt8] = []
    private var isSkipping = false

    package init(limit: Int) { self.limit = limit }

    package mutating func split(_ bytes: [UInt8]) -> [Line] {
        var lines: [Line] = []
        var start = 0
        while let end = bytes.position(of: [0x0A], from: start) {
            keep(bytes[start..<end])
            lines.append(isSkipping ? .tooLong : .complete(open))
            (open, isSkipping, start) = ([], false, end + 1)
        }
        keep(bytes[start...])
        return lines
    }

    private mutating func keep(_ bytes: ArraySlice<UInt8>) {
        if open.count + bytes.count > limit { (open, isSkipping) = ([], true) }
        if !isSkipping { open += bytes }
    }
}

extension [UInt8] {
    /// Where the pattern first occurs at or after `start`. Many times faster than the generic search.
    package func position(of pattern: [UInt8], from start: Int = 0) -> Int? {
        guard start < count else { return nil }
        let found = self[start...].withUnsafeBytes { host_find($0.baseAddress, $0.count, pattern, pattern.count) }
        return found < 0 ? nil : start + found
    }
}
