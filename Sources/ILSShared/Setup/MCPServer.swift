import Foundation

/// How Claude Code talks to an MCP server.
public struct MCPTransport: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let stdio = Self(rawValue: "stdio")
    public static let http = Self(rawValue: "http")
    public static let sse = Self(rawValue: "sse")
}

/// A configured MCP server. Its secrets are masked as `***`, and saving a mask keeps the real value.
public struct MCPServer: Codable, Hashable, Identifiable, Sendable {
    /// The result of a server's latest health check.
    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let healthy = Self(rawValue: "healthy")
        public static let unhealthy = Self(rawValue: "unhealthy")
        /// Not checked since it was changed or ILS was started.
        public static let unknown = Self(rawValue: "unknown")
    }

    public var id: String
    public var name: String
    public var scope: ConfigScope
    /// The project for which the server was listed, and to which `isEnabled` applies. Nil if none was given.
    public var projectId: String?
    /// The transport. A `stdio` server has `command`, `args` and `env`; a remote one has `url` and `headers`.
    public var type = MCPTransport.stdio
    public var command: String?
    public var args: [String]?
    public var env: [String: String]?
    public var url: String?
    public var headers: [String: String]?
    public var isEnabled = true
    /// True for a server from a project's `.mcp.json` that starts only once it has been approved.
    public var awaitsApproval: Bool?
    /// The folders in which it is disabled, regardless of other settings.
    public var disabledIn: [String] = []
    public var status = Status.unknown
    /// Why the latest health check failed, if it did.
    public var error: String?
    /// True if the latest health check found that it wants a login.
    public var needsLogin: Bool?
    /// When the latest health check ran, or nil if there has been none.
    public var checkedAt: Date?
    /// Why Claude Code does not use it at present.
    public var note: String?

    package init(id: String, name: String, scope: ConfigScope) {
        self.id = id
        self.name = name
        self.scope = scope
    }
}

/// A server to add, or changes to one. In a change, what is absent stays as it is.
public struct MCPDefinition: Codable, Hashable, Sendable {
    public var name: String?
    public var scope: ConfigScope?
    public var projectId: String?
    public var type: MCPTransport?
    public var command: String?
    public var args: [String]?
    public var env: [String: String]?
    public var url: String?
    public var headers: [String: String]?
    /// Further members of the entry, such as `oauth`.
    public var extra: [String: JSONValue]?

    /// Creates a definition. A new local server needs `command`, and a new remote one needs `type` and `url`.
    public init(
        name: String? = nil, scope: ConfigScope? = nil, projectId: String? = nil, type: MCPTransport? = nil,
        command: String? = nil, args: [String]? = nil, env: [String: String]? = nil, url: String? = nil,
        headers: [String: String]? = nil
    ) {
        self.name = name
        self.scope = scope
        self.projectId = projectId
        self.type = type
        self.command = command
        self.args = args
        self.env = env
        self.url = url
        self.headers = headers
    }
}

/// Where to find a server. What is absent here is taken from the query.
package struct MCPPlace: Codable, Sendable {
    package var scope: ConfigScope?
    package var projectId: String?
}

/// A server in the MCP registry.
public struct MCPListing: Codable, Hashable, Sendable {
    /// One way to use it.
    public struct Option: Codable, Hashable, Sendable {
        /// Such as `npm` or `http`.
        public var label: String
        /// A template for adding the server. Values that the user must supply are empty, or a `{placeholder}`.
        public var definition: MCPDefinition
        /// What the registry says about those values.
        public var hints: [String]

        package init(label: String, definition: MCPDefinition, hints: [String]) {
            self.label = label
            self.definition = definition
            self.hints = hints
        }
    }

    public var name: String
    public var description: String?
    public var version: String?
    /// Empty if it comes in no form that ILS can set up.
    public var options: [Option] = []

    package init(name: String) { self.name = name }
}

/// A login to an MCP server that waits for the user. It lapses after ten minutes.
public struct MCPLogin: Codable, Hashable, Sendable {
    /// The provider's page, to open in a browser.
    public var url: String
    /// Whether the provider sends the browser back to ILS. If not, the user pastes the address at which it ends.
    public var returnsToILS: Bool

    package init(url: String, returnsToILS: Bool) { (self.url, self.returnsToILS) = (url, returnsToILS) }
}

package struct MCPLoginRequest: Codable, Sendable {
    /// The origin at which the user's browser reaches ILS.
    package var origin: String?

    package init(origin: String?) { self.origin = origin }
}

package struct MCPLoginAnswer: Codable, Sendable {
    /// The address to which the provider sent the browser.
    package var callbackUrl: String

    package init(callbackUrl: String) { self.callbackUrl = callbackUrl }
}
