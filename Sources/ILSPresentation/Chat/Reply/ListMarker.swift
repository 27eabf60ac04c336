/// The bullet or number that starts an item of a Markdown list.
struct ListMarker {
    /// The width of the marker, including the spaces on both sides.
    let width: Int
    let isNumber: Bool

    init?(_ line: [UInt8]) {
        let start = line.drop { $0 == 0x20 }
        let rest = start.drop { (0x30...0x39).contains($0) }
        isNumber = rest.count < start.count
        guard let sign = rest.first, (isNumber ? ".)" : "-*+").utf8.contains(sign), rest.dropFirst().first == 0x20
        else { return nil }
        width = line.count - rest.dropFirst().drop { $0 == 0x20 }.count
    }

    func blanked(in line: [UInt8]) -> [UInt8] { [UInt8](repeating: 0x20, count: width) + line.dropFirst(width) }
}
