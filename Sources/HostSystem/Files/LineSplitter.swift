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

    package mutating func split(_ bytes: [UInt8]) -> [Line] { splitWithEnds(bytes).map(\.line) }

    /// Each line comes with the position in `bytes` that follows it.
    package mutating func splitWithEnds(_ bytes: [UInt8]) -> [(line: Line, end: Int)] {
        var lines: [(line: Line, end: Int)] = []
        var start = 0
        while let end = bytes.position(of: [0x0A], from: start) {
            keep(bytes[start..<end])
            lines.append((isSkipping ? .tooLong : .complete(open), end + 1))
            open = []
            isSkipping = false
            start = end + 1
        }
        keep(bytes[start...])
        return lines
    }

    private mutating func keep(_ bytes: ArraySlice<UInt8>) {
        if open.count + bytes.count > limit { (open, isSkipping) = ([], true) }
        if !isSkipping { open += bytes }
    }
}
