import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Checks what ILS needs, and says how to fix what is missing. It works with or without a running server.
package struct Doctor: Sendable {
    let folder: DataFolder
    let settings: ServiceSettings

    package init(folder: DataFolder, settings: ServiceSettings) {
        self.folder = folder
        self.settings = settings
    }

    /// `port` is the check of the port, which only the caller can make.
    package func examine(port: Diagnosis) async -> [Diagnosis] {
        async let claude = claudeChecks()
        async let storage = offload { storageChecks() }
        async let programs = programChecks()
        return await claude + [port] + storage + programs
    }

    /// For a running server, which has its port.
    package static func listening(at address: String) -> Diagnosis {
        Diagnosis("port", "Port", detail: "ILS answers at \(address).")
    }
    /// For a running server. `address` is the one at which the client has reached it.
    package func diagnoses(reachedAt address: String?) async -> [Diagnosis] {
        await examine(port: Self.listening(at: address ?? "this address"))
    }
}
