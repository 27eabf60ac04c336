/// A part of a message.
///
/// No case will be added. A kind of block that this version does not know is `unknown`.
public enum Block: Hashable, Sendable {
    case text(String)
    case thinking(String)
    case toolUse(ToolUse)
    case toolResult(ToolResult)
    case image(ImageInfo)
    /// A block from a newer server.
    case unknown(type: String)
}

/// Claude's call of a tool.
public struct ToolUse: Codable, Hashable, Sendable {
    /// The id that the matching `ToolResult.toolUseId` refers to.
    public var id: String
    public var name: String
    /// The tool's arguments, in the shape that the tool defines.
    public var input: JSONValue
    /// True if a very long string in `input` was truncated. `ILSClient.content(at:)` fetches the whole input.
    public var isTruncated: Bool?

    package init(id: String, name: String, input: JSONValue) {
        self.id = id
        self.name = name
        self.input = input
    }

    package var startsSubagent: Bool { name == "Agent" || name == "Task" }
}

/// The result of the `ToolUse` whose id is `toolUseId`.
public struct ToolResult: Codable, Hashable, Sendable {
    public var toolUseId: String
    /// The tool's output as text.
    public var content: String
    public var isError: Bool
    /// Present if the tool did not simply run to its end.
    public var outcome: ToolOutcome?
    /// True if `content` was truncated. `ILSClient.content(at:)` fetches the whole output.
    public var isTruncated: Bool?

    package init(toolUseId: String, content: String, isError: Bool) {
        self.toolUseId = toolUseId
        self.content = content
        self.isError = isError
    }
}

/// How a tool call ended, if not by running to its end.
public struct ToolOutcome: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let denied = Self(rawValue: "denied")
    public static let stopped = Self(rawValue: "stopped")
    /// The call started a background task. A later `system` message says how the task ended.
    public static let inBackground = Self(rawValue: "inBackground")
}

/// A placeholder for an image in a message. `ILSClient.content(at:)` fetches its bytes.
public struct ImageInfo: Codable, Hashable, Sendable {
    /// The MIME type, such as `image/png`, or nil if the transcript does not record one.
    public var mediaType: String?

    package init(mediaType: String?) { self.mediaType = mediaType }
}

extension Block: Codable {
    private enum CodingKeys: CodingKey { case type, text, thinking }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        switch try container.decode(String.self, forKey: .type) {
        case "text": self = .text(try container.decode(String.self, forKey: .text))
        case "thinking": self = .thinking(try container.decode(String.self, forKey: .thinking))
        case "toolUse": self = .toolUse(try ToolUse(from: decoder))
        case "toolResult": self = .toolResult(try ToolResult(from: decoder))
        case "image": self = .image(try ImageInfo(from: decoder))
        case let type: self = .unknown(type: type)
        }
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(type, forKey: .type)
        switch self {
        case .text(let text): try container.encode(text, forKey: .text)
        case .thinking(let text): try container.encode(text, forKey: .thinking)
        case .toolUse(let use): try use.encode(to: encoder)
        case .toolResult(let result): try result.encode(to: encoder)
        case .image(let image): try image.encode(to: encoder)
        case .unknown: break
        }
    }

    private var type: String {
        switch self {
        case .text: "text"
        case .thinking: "thinking"
        case .toolUse: "toolUse"
        case .toolResult: "toolResult"
        case .image: "image"
        case .unknown(let type): type
        }
    }
}

/// Identifies a block, for fetching an image or the whole of a truncated tool input or result.
public struct BlockAddress: Hashable, Sendable {
    public var sessionId: String
    public var messageId: String
    /// The block's index in `Message.blocks`.
    public var block: Int
    /// For a subagent's message, the `subagent` value with which its messages were requested. Otherwise nil.
    public var subagent: String?

    public init(sessionId: String, messageId: String, block: Int, subagent: String? = nil) {
        self.sessionId = sessionId
        self.messageId = messageId
        self.block = block
        self.subagent = subagent
    }
}
