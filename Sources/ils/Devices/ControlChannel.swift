import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSServices
import ILSShared

/// How `ils` commands reach the running server: a Unix socket in the data folder, which only its owner can enter.
struct ControlChannel {
    enum Request: Codable {
        case address
        case invitation
        case revoke(deviceID: String)
        case announceNewDevices
        /// An external session's prompt. Only a paired device can answer one, so there is no request for that.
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
    func listen(services: Services, address: ServerAddress, stop: @escaping @Sendable (_ endsWork: Bool) -> String)
        throws -> LocalSocket
    {
        try LocalSocket(path: path) { line in
            var reply = Reply()
            do {
                switch try JSONDecoder().decode(Request.self, from: Data(line)) {
                case .address: reply.text = address.listener.localURL
                case .invitation: reply.text = address.invitation(code: await services.access.pairing.newCode())
                case .revoke(let id): try await services.revocation.revoke(id, askedBy: nil)
                case .announceNewDevices: try await services.access.devices.announceNew()
                case .stop(let endsWork): reply.text = stop(endsWork)
                case .prompt(let json, let id, let askedAt):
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
}
