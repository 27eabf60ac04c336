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

    /// `server` has the checks that depend on whether a server is running, which only the caller can make.
    package func examine(server: [Diagnosis]) async -> [Diagnosis] {
        async let claude = claudeChecks()
        async let storage = offload { storageChecks() }
        async let programs = programChecks()
        return await claude + server + storage + programs
    }
}
