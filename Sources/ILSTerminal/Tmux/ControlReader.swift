import ILSShared

/// Parses the output of a tmux control client, line by line.
struct ControlReader {
    enum News {
        /// What a line of commands printed, or why one of them failed.
        case answer(Result<[TmuxClient.Output], APIError>)
        case output(pane: String)
        case notice(name: String)
    }

    private let marker: [UInt8]
    /// The arguments of the open `%begin`. A screen row may look like an `%end`, but will not repeat them.
    private var stamp: ArraySlice<UInt8>?
    private var lines: TmuxClient.Output = []
    private var outputs: [TmuxClient.Output] = []
    private var failure: APIError?

    /// A command that prints the marker ends each answer.
    init(marker: String) { self.marker = Array(marker.utf8) }

    mutating func read(_ line: [UInt8]) -> News? {
        let name = line.first == UInt8(ascii: "%") ? line.prefix(30).prefix { $0 != 0x20 } : []
        let rest = line.dropFirst(name.count + 1)
        guard let stamp else { return notice(String(decoding: name, as: UTF8.self), rest) }
        let isError = name.elementsEqual("%error".utf8)
        guard isError || name.elementsEqual("%end".utf8), rest == stamp else {
            lines.append(line)
            return nil
        }
        defer { (self.stamp, lines) = (nil, []) }
        // The last field is 1 for the commands that this client sent.
        return stamp.last == UInt8(ascii: "1") ? finishOutput(isError: isError) : nil
    }

    private mutating func notice(_ name: String, _ rest: ArraySlice<UInt8>) -> News? {
        switch name {
        case "%begin":
            stamp = rest
            return nil
        case "%output":
            let number = Int(String(decoding: rest.dropFirst().prefix { $0 != 0x20 }, as: UTF8.self))
            return number.map { .output(pane: "%\($0)") }
        default:
            return .notice(name: name)
        }
    }

    private mutating func finishOutput(isError: Bool) -> News? {
        guard lines == [marker] else {
            let said = isError ? String(decoding: lines.first?.prefix(200) ?? [], as: UTF8.self) : nil
            if let said { failure = said.hasPrefix("can't find") ? .noTerminal : APIError(.upstream, "tmux: \(said)") }
            outputs.append(lines)
            return nil
        }
        defer { (outputs, failure) = ([], nil) }
        return .answer(failure.map { .failure($0) } ?? .success(outputs))
    }
}
