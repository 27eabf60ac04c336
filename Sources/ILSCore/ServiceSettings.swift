import ILSShared

/// What a server is started with.
package struct ServiceSettings: Sendable {
    package var version: String
    /// What clients call this server.
    package var name: String
    package var home: String
    package var environment: [String: String]
    package var allowsBypass = false
    package var processLimit = 16
    /// How long an idle `claude` is kept.
    package var idleTime = Duration.seconds(600)
    /// How long a `claude` may stay silent after being given a message.
    package var silenceLimit = Duration.seconds(30)

    /// An explicit path of `cloudflared`. If nil, the program is searched for.
    package var cloudflared: String?
    /// The public address from `config.json`, which no client can change.
    package var publicURL: String?
    /// Further host names by which a browser may ask for this server, in lower case.
    package var allowedHosts: [String] = []

    package init(version: String, name: String, home: String, environment: [String: String]) {
        self.version = version
        self.name = name
        self.home = home
        self.environment = environment
    }

    package func checkAllowed(_ mode: PermissionMode?) throws(APIError) {
        if mode == .bypassPermissions && !allowsBypass {
            throw APIError(
                .forbidden, "The bypassPermissions mode needs a server that was started with --allow-bypass.")

        }
    }

    /// The address of an outside service, which an environment variable can replace. It has no trailing slash.
    package func address(_ variable: String, otherwise usual: String) -> String {
        guard let address = environment.variable(variable) else { return usual }
        return address.hasSuffix("/") ? String(address.dropLast()) : address
    }
}
