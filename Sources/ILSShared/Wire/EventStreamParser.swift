/// Parses `text/event-stream` from chunks of any size. Only CR and LF end a line, never U+2028 or other Unicode breaks.
package struct EventStreamParser {
    package struct Frame: Equatable {
        package var id: String?
        package var data: [UInt8]
    }

    private var line: [UInt8] = []
    private var lastWasReturn = false
    private var id: String?
    private var data: [UInt8]?

    package init() {}

    package mutating func parse(_ bytes: some Sequence<UInt8>) -> [Frame] {
        var frames: [Frame] = []
        for byte in bytes {
            defer { lastWasReturn = byte == 0x0D }
            if byte != 0x0A && byte != 0x0D {
                line.append(byte)
            } else if !(byte == 0x0A && lastWasReturn), let frame = endLine() {
                frames.append(frame)
            }
        }
        return frames
    }

    private mutating func endLine() -> Frame? {
        defer { line = [] }
        if line.isEmpty {
            defer { (id, data) = (nil, nil) }
            return data.map { Frame(id: id, data: $0) }
        }
        if let value = value(of: "id") { id = String(decoding: value, as: UTF8.self) }
        if let value = value(of: "data") { data = data.map { $0 + [0x0A] + value } ?? Array(value) }
        return nil
    }

    private func value(of field: String) -> ArraySlice<UInt8>? {
        guard line.starts(with: "\(field):".utf8) else { return nil }
        let value = line.dropFirst(field.utf8.count + 1)
        return value.first == 0x20 ? value.dropFirst() : value
    }
}
