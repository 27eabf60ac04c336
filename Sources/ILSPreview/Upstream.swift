import HostSystem

/// One HTTP/1.1 exchange with a dev server, on a connection of its own.
struct Upstream: Sendable {
    /// The response is not HTTP, or broke off.
    struct Broken: Error {}

    struct Head: Sendable {
        let status: Int
        /// In their order, with lower-case names.
        let headers: [(name: String, value: String)]

        subscript(name: String) -> String? { headers.first { $0.name == name }?.value }
    }

    private enum Framing {
        case length(left: Int)
        /// 0 is between two chunks.
        case chunked(left: Int)
        case untilClose
    }

    private static let headLimit = 64 << 10

    let socket: AsyncSocket
    /// What has been received and not yet passed on.
    private(set) var buffer: ArraySlice<UInt8> = []
    private var framing = Framing.untilClose

    init(_ socket: AsyncSocket) { self.socket = socket }

    /// How much of the body is still to come, if the head says.
    var length: Int? { if case .length(let left) = framing { left } else { nil } }

    /// Skips interim responses, such as early hints.
    mutating func readHead(ofAnswerTo method: String) async throws -> Head {
        let parts = try await line().split(separator: " ")
        guard parts.count > 1, parts[0].hasPrefix("HTTP/1."), let status = Int(parts[1]), (100...599).contains(status)
        else { throw Broken() }
        var (headers, size) = ([(name: String, value: String)](), 0)
        while case let line = try await line(), !line.isEmpty {
            size += line.utf8.count
            guard size <= Self.headLimit, let colon = line.firstIndex(of: ":") else { throw Broken() }
            headers.append(
                (line[..<colon].lowercased(), String(line[colon...].dropFirst().drop(while: \.isWhitespace))))
        }
        if status < 200, status != 101 { return try await readHead(ofAnswerTo: method) }
        let head = Head(status: status, headers: headers)
        if method == "HEAD" || [204, 304].contains(status) {
            framing = .length(left: 0)
        } else if head["transfer-encoding"]?.lowercased().contains("chunked") == true {
            framing = .chunked(left: 0)
        } else if let length = head["content-length"].flatMap({ Int($0) }), length >= 0 {
            framing = .length(left: length)
        }
        return head
    }

    /// The next piece of the body, or nil at its end.
    mutating func next() async throws -> [UInt8]? {
        switch framing {
        case .length(0):
            return nil
        case .length(let left):
            guard let piece = await take(upTo: left) else { throw Broken() }
            framing = .length(left: left - piece.count)
            return piece
        case .chunked(0):
            var announcement = try await line()
            // The line break that ends the chunk before it.
            if announcement.isEmpty { announcement = try await line() }
            guard let size = Int(announcement.prefix(while: \.isHexDigit), radix: 16) else { throw Broken() }
            framing = size == 0 ? .length(left: 0) : .chunked(left: size)
            return try await next()
        case .chunked(let left):
            guard let piece = await take(upTo: left) else { throw Broken() }
            framing = .chunked(left: left - piece.count)
            return piece
        case .untilClose:
            return await take(upTo: .max)
        }
    }

    private mutating func take(upTo count: Int) async -> [UInt8]? {
        if buffer.isEmpty {
            guard let bytes = await socket.read() else { return nil }
            if bytes.count <= count { return bytes }
            buffer = bytes[...]
        }
        defer { buffer = buffer.dropFirst(min(count, buffer.count)) }
        return Array(buffer.prefix(count))
    }

    private mutating func line() async throws -> String {
        while true {
            if let end = buffer.firstIndex(of: 0x0A) {
                let line = buffer[..<end]
                buffer = buffer[(end + 1)...]
                return String(decoding: line.last == 0x0D ? line.dropLast() : line, as: UTF8.self)
            }
            guard buffer.count < Self.headLimit, let bytes = await socket.read() else { throw Broken() }
            buffer = (Array(buffer) + bytes)[...]
        }
    }
}
