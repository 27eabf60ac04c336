/// Something that happened in a session. SSE and WebSocket carry the same events.
///
/// No case will be added. New kinds of event are `system` events with a new subtype.
public enum ChatEvent: Hashable, Sendable {
    case system(SystemEvent)
    /// More of the block being written. The whole block follows as an `assistant` event.
    case streamEvent(Delta)
    /// Complete blocks of Claude's reply.
    case assistant(MessagePart)
    /// A user's prompt, or the results of tool calls.
    case user(MessagePart)
    /// A tool call is waiting for the user's approval.
    case permission(Permission)
    case permissionResolved(PermissionResolution)
    case state(SessionState)
    case result(TurnResult)
    case error(ChatFailure)
    /// Events were missed: load the messages again. The partial reply, pending approvals and the state follow.
    case reset
    /// The session is no longer busy. It follows the `state` that says so.
    case done
    /// An event from a newer server.
    case unknown(type: String)

    /// The event's name on the wire.
    public var type: String {
        switch self {
        case .system: "system"
        case .streamEvent: "streamEvent"
        case .assistant: "assistant"
        case .user: "user"
        case .permission: "permission"
        case .permissionResolved: "permissionResolved"
        case .state: "state"
        case .result: "result"
        case .error: "error"
        case .reset: "reset"
        case .done: "done"
        case .unknown(let type): type
        }
    }
}

extension ChatEvent: Codable {
    private enum CodingKeys: CodingKey { case type, delta }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        switch try container.decode(String.self, forKey: .type) {
        case "system": self = .system(try SystemEvent(from: decoder))
        case "streamEvent": self = .streamEvent(try container.decode(Delta.self, forKey: .delta))
        case "assistant": self = .assistant(try MessagePart(from: decoder))
        case "user": self = .user(try MessagePart(from: decoder))
        case "permission": self = .permission(try Permission(from: decoder))
        case "permissionResolved": self = .permissionResolved(try PermissionResolution(from: decoder))
        case "state": self = .state(try SessionState(from: decoder))
        case "result": self = .result(try TurnResult(from: decoder))
        case "error": self = .error(try ChatFailure(from: decoder))
        case "reset": self = .reset
        case "done": self = .done
        case let type: self = .unknown(type: type)
        }
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(type, forKey: .type)
        switch self {
        case .system(let event): try event.encode(to: encoder)
        case .streamEvent(let delta): try container.encode(delta, forKey: .delta)
        case .assistant(let part), .user(let part): try part.encode(to: encoder)
        case .permission(let permission): try permission.encode(to: encoder)
        case .permissionResolved(let resolution): try resolution.encode(to: encoder)
        case .state(let state): try state.encode(to: encoder)
        case .result(let result): try result.encode(to: encoder)
        case .error(let failure): try failure.encode(to: encoder)
        case .reset, .done, .unknown: break
        }
    }
}
