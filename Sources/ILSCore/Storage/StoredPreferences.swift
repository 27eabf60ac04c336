/// Single values in `state.db`, each as JSON under a name.
package struct StoredPreferences: Sendable {
    let database: StateDatabase

    package func value<Value: Decodable & Sendable>(of name: String) async throws -> Value? {
        try await database.query("SELECT value FROM preferences WHERE name = ?", [name]) { try $0.json(0) as Value }
            .first
    }

    package func set(_ name: String, to value: some Codable & Sendable) async throws {
        try await database.execute("REPLACE INTO preferences VALUES (?, ?)", [name, JSONColumn(value)])
    }

    /// Like `set`, without waiting. Any later read sees the value.
    package func enqueue(_ name: String, _ value: some Codable & Sendable) {
        database.enqueue("REPLACE INTO preferences VALUES (?, ?)", [name, JSONColumn(value)])
    }

    /// For a key that is created at first use and must never change. If two are created at once, the
    /// first one stored wins.
    package func value<Value: Codable & Sendable>(of name: String, orMake make: () throws -> Value) async throws
        -> Value
    {
        while true {
            if let stored: Value = try await value(of: name) { return stored }
            try await database.execute("INSERT OR IGNORE INTO preferences VALUES (?, ?)", [name, JSONColumn(make())])
        }
    }

    /// By which links and the iPhone app know this server.
    package func machineID() async throws -> String { try await value(of: "machineId", orMake: Identifier.make) }

    package func remove(_ name: String) async throws {
        try await database.execute("DELETE FROM preferences WHERE name = ?", [name])
    }
}

extension StoredPreferences {
    /// The host's on/off settings. Each is off by default.
    package enum Switch: String { case tunnel, tailscale, tailscaleServe, keepAwake }

    package func isOn(_ name: Switch) async throws -> Bool { try await value(of: name.rawValue) == true }

    package func set(_ name: Switch, isOn: Bool) async throws { try await set(name.rawValue, to: isOn) }
}
