import ILSShared

extension ILSClient {
    /// Returns the server's version and whether it can run Claude Code. It needs no token, so use it to check that an
    /// ILS server answers at `address`.
    public func health() async throws -> Health {
        try await fetch(request(Routes.health), isSafeToRepeat: true)
    }

    /// Returns the state of the server and of its Claude Code, including any problem that the user must fix.
    public func serverStatus() async throws -> ServerStatus {
        try await call(Routes.serverStatus)
    }

    /// Runs the checks of `ils doctor` on the server.
    public func diagnoses() async throws -> Page<Diagnosis> { try await call(Routes.doctor) }

    package func preferences() async throws -> Preferences { try await call(Routes.preferences) }

    @discardableResult
    package func updatePreferences(_ change: Preferences) async throws -> Preferences {
        try await call(Routes.updatePreferences, body: change, isSafeToRepeat: true)
    }

    /// The models that the user's Claude Code offers.
    public func models() async throws -> [ClaudeModel] {
        try await call(Routes.models, query: ["limit": 500]).items
    }

    /// Exchanges a single-use code from `ils pair` for a token. Store the token, and set `token` to use it.
    ///
    /// Fails with `UNAUTHORIZED` if the code is wrong, already used or expired.
    public func pair(code: String, deviceName: String) async throws -> Pairing {
        try await call(Routes.pair, body: PairingRequest(code: code, deviceName: deviceName))
    }

    /// Lists the paired devices.
    public func devices(page: Int = 1, limit: Int = 50) async throws -> Page<Device> {
        try await call(Routes.devices, query: ["page": page, "limit": limit])
    }

    /// Revokes a device and the devices that it invited. Their tokens stop working, and their open streams close.
    /// A device that revokes itself leaves the devices that it invited paired.
    public func revokeDevice(_ id: String) async throws {
        _ = try await call(Routes.revokeDevice, id: id)
    }
}
