import Foundation

/// Requests and replies of SFTP version 3 on a libssh2 channel.
///
/// libssh2's own SFTP cannot replace a file in one step before 1.11.1, and its calls cannot overlap or be cancelled.
final class SFTPClient: @unchecked Sendable {
    enum Request: UInt8 {
        case open = 3
        case close, read, write, linkStatus
        case setOpenStatus = 10
        case openFolder, readFolder, remove, makeFolder, removeFolder, realPath, status, rename, readLink
        case extended = 200
    }

    struct Reply: Sendable {
        let type: UInt8
        let fields: Packet

        var isEnd: Bool { statusCode == 1 }

        /// Returns the reply's fields, or throws if the reply is an error.
        @discardableResult
        func accepted(for path: String) throws(SSHError) -> Packet {
            switch statusCode {
            case nil, 0: return fields
            case 2: throw .noSuchFile(path)
            case 3: throw .permissionDenied(path)
            default: throw .failed("The host could not do that with \(path). Its disk may be full or read-only.")
            }
        }

        private var statusCode: UInt32? {
            var fields = fields
            return type == 101 ? (try? fields.number(UInt32.self)) ?? .max : nil
        }
    }

    static let garbled = SSHError.failed(
        "The host's SFTP replies cannot be read. A shell start-up file that prints something can cause this.")

    let owner: SSHChannel
    /// The server's SFTP extensions. Set once, before the client is shared.
    private(set) var extensions: Set<String> = []
    // Only the session's thread uses these.
    private var incoming = Data()
    private var replies: [UInt32: Reply] = [:]
    private var lastID: UInt32 = 0

    private init(_ owner: SSHChannel) { self.owner = owner }

    static func start(on connection: SSHConnection) async throws -> SFTPClient {
        let session = connection.session
        let client = SFTPClient(
            SSHChannel(try await session.start(.subsystem("sftp"), errors: .separate), on: connection))
        client.owner.send(Packet().adding(Packet().adding(UInt8(1)).adding(UInt32(3)).data).data)
        var version = try await session.perform(timeout: session.timeout) { try client.nextPacket() }
        guard (try? version.number(UInt8.self)) == 2, (try? version.number(UInt32.self)) == 3 else { throw garbled }
        while let name = try? version.text(), (try? version.bytes()) != nil { client.extensions.insert(name) }
        return client
    }

    /// Sends one request, and throws if the host answers with an error.
    @discardableResult
    func ask(_ request: Request, _ fields: Packet, about path: String) async throws -> Packet {
        try await ask(request, each: [fields])[0].accepted(for: path)
    }

    /// Sends all the requests at once, so that they share one round trip.
    func ask(_ request: Request, each batch: [Packet]) async throws -> [Reply] {
        let session = owner.channel.session
        let sent = StepState<[UInt32]?>(nil)
        // Late replies must still be collected, or they would pile up.
        let discard: @Sendable ([Reply]) -> Void = { _ in }
        return try await session.perform(timeout: session.timeout, unclaimed: discard) { [self] in
            let ids = sent.value ?? batch.map { send(request, $0) }
            sent.value = ids
            try collectReplies()
            return ids.allSatisfy { replies[$0] != nil } ? ids.compactMap { replies.removeValue(forKey: $0) } : nil
        }
    }

    private func send(_ request: Request, _ fields: Packet) -> UInt32 {
        lastID &+= 1
        owner.channel.queue(
            Packet().adding(Packet().adding(request.rawValue).adding(lastID).joined(with: fields).data).data)
        return lastID
    }

    private func collectReplies() throws {
        while var packet = try nextPacket() {
            guard let type = try? packet.number(UInt8.self), let id = try? packet.number(UInt32.self),
                id <= lastID
            else { throw Self.garbled }
            replies[id] = Reply(type: type, fields: packet)
            owner.channel.session.isBusy = true
        }
    }

    private func nextPacket() throws -> Packet? {
        while true {
            var stream = Packet(incoming)
            if let length = try? Int(stream.number(UInt32.self)) {
                guard length <= 1 << 20 else { throw Self.garbled }
                if let body = try? stream.take(length) {
                    incoming.discardFirst(4 + length)
                    return Packet(body)
                }
            }
            switch try owner.channel.read() {
            case .data(let data): incoming.append(data)
            case .end: throw SSHError.failed("The SFTP session has ended.")
            case nil:
                // Drain standard error, because unread data there would hide the end of the channel.
                guard case .data = try owner.channel.read(errors: true) else { return nil }
            }
        }
    }
}
