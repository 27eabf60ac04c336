import Foundation
import HostSystem
import ILSCore
import ILSServices

/// Runs a server's services in this process, with the scripted CLI, and ends them afterwards.
func withScriptedServices(in home: String, clock: ManualTime, _ test: (Services) async throws -> Void) async throws {
    let root = URL(filePath: #filePath).appending(path: "../../../..").standardized.path
    let script = "#!/bin/sh\nexec '\(root)/.tools/venv/bin/python' '\(root)/Tests/scripted_claude.py' \"$@\"\n"
    try Files.replace("\(home)/claude", with: Array(script.utf8))
    chmod("\(home)/claude", 0o700)
    let settings = ServiceSettings(
        version: "1", name: "test", home: home,
        environment: ["HOME": home, "ILS_TAILSCALE": "\(home)/none", "ILS_CLAUDE": "\(home)/claude"])
    let services = try await Services(
        in: DataFolder(creating: "\(home)/.ils"), settings: settings, log: .silent, clock: clock)
    var failure: (any Error)?
    do { try await test(services) } catch { failure = error }
    services.stopSchedules()
    await services.chat.service.shutDown(endsWork: true)
    await services.close()
    if let failure { throw failure }
}
