import ClaudeCode
import Foundation
import HostSystem
import ILSAccess
import ILSCore
import ILSLinks
import ILSPresentation
import ILSServices
import ILSShared

/// How `ils` commands reach the running server: a Unix socket in the data folder, which only its owner can enter.
struct ControlChannel {
    enum Request: Codable {
        case address
        /// `reach` names the way for which the QR code should be.
        case invitation(reach: String?)
        /// The flags that the server was started with.
        case flags
        /// Answered with the state after the change, which may be empty.
        case changeRemoteAccess(RemoteAccessChange)
        case handOverCodes
        case takeOverCodes([String: PairingCodes.Issued])
        case serverChecks
        case permissionChecks
        case revoke(deviceID: String)
        case announceNewDevices
        case machines
        case link(String)
        case unlink(machineID: String)
        /// An external session's hook call: a new turn, or a prompt. Only a paired device can answer one, so there is no request for that.
        case prompt(json: String, id: String, askedAt: Date)
        case stop(endsWork: Bool)
    }

    private struct Reply: Codable {
        var text = ""
        var isFailure = false
    }

    private let path: String

    init(in folder: DataFolder) { path = folder.socket }

    /// `stop` returns what to tell the user.
    func listen(
        services: Services, address: ServerAddress, flags: ServerOptions,
        stop: @escaping @Sendable (_ endsWork: Bool) -> String
    )
        throws -> LocalSocket
    {
        try LocalSocket(path: path) { line in
            var reply = Reply()
            do {
                switch try JSONDecoder().decode(Request.self, from: Data(line)) {
                case .address: reply.text = address.localURL
                case .invitation(let reach):
                    let code = await services.access.pairing.newCode()
                    reply.text = address.invitation(code: code, by: reach.flatMap(Reach.init))
                case .handOverCodes: reply.text = try Self.json(await services.access.pairing.handOverCodes())
                case .takeOverCodes(let codes): await services.access.pairing.takeOver(codes)
                case .flags: reply.text = try Self.json(flags)
                case .changeRemoteAccess(let change):
                    reply.text = try Self.json(await services.access.remote.update(change))
                case .serverChecks:
                    reply.text = try Self.json(await services.status.serverChecks(reachedAt: address.localURL))
                case .permissionChecks: reply.text = try Self.json(await services.status.permissionChecks())
                case .revoke(let id): try await services.revocation.revoke(id, askedBy: nil)
                case .announceNewDevices: try await services.access.devices.announceNew()
                case .machines: reply.text = try Self.json(services.links.all.map(\.machine))
                case .link(let link): reply.text = try Self.json([await services.links.add(link)])
                case .unlink(let id): try await services.links.remove(id)
                case .stop(let endsWork): reply.text = stop(endsWork)
                case .prompt(let json, let id, let askedAt):
                    if let turn = HookTurn(json: Array(json.utf8)) { await services.chat.externalTurns.begin(turn) }
                    guard let prompt = HookPrompt(json: Array(json.utf8), id: id) else { break }
                    let prompts = services.chat.externalPrompts
                    reply.text =
                        await prompts.ask(prompt, askedAt: askedAt, canReachUser: services.alerts.canReachUser) ?? ""
                }
            } catch {
                reply = Reply(text: APIError.sentence(for: error), isFailure: true)
            }
            return Array((try? JSONEncoder().encode(reply)) ?? Data())
        }
    }

    /// The server's answer, or nil if none is running.
    func ask(_ request: Request) async throws -> String? {
        let line = Array(try JSONEncoder().encode(request))
        let answer = try await offload { [path] in try LocalSocket.ask(line, at: path) }
        guard let answer else { return nil }
        let reply = try JSONDecoder().decode(Reply.self, from: Data(answer))
        if reply.isFailure { throw Failure(reply.text) }
        return reply.text
    }

    /// Like `ask`, for a request that is answered with a value.
    func value<Value: Decodable>(for request: Request) async throws -> Value? {
        try await ask(request).map { try JSONDecoder().decode(Value.self, from: Data($0.utf8)) }
    }

    private static func json(_ value: some Encodable) throws -> String {
        String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
    }
}
