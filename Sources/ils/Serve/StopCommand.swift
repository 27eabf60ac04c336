import HostSystem
import ILSChat
import ILSCore
import ILSPresentation
import ILSServices
import ILSShared

/// `ils stop`.
struct StopCommand {
    let user: UserEnvironment

    /// Names the sessions and what becomes of them. Empty if there are none.
    static func summary(of working: [Session], endsWork: Bool) -> String {
        guard !working.isEmpty else { return "" }
        let heading =
            endsWork
            ? "Ending what is running:"
            : "These go on until ILS is back, for up to 24 hours. `ils stop --all` ends them."
        let lines = working.map { "  " + Wording.revealed("\($0.title) (\($0.projectName ?? "")): \($0.workSummary)") }
        return ([heading] + lines).joined(separator: "\n")
    }

    func run(endsWork: Bool) async throws {
        let summary = try await ControlChannel(in: user.data).ask(.stop(endsWork: endsWork))
        if let summary, !summary.isEmpty { Terminal.say(summary) }
        guard try await Files.lockUntilExit(user.data.lockFile, within: .seconds(30)) else {
            throw Failure("The server has not stopped within 30 s.")
        }
        if endsWork { try await endLeftProcesses() }
        Terminal.say(summary == nil ? "The server is not running." : "The server has stopped.")
    }

    /// Takes back the processes that a server has left, and ends them, so that what they wrote is kept. The caller must
    /// hold the data folder's lock.
    func endLeftProcesses() async throws {
        guard (try? Files.names(in: user.data.processes))?.isEmpty == false else { return }
        let options = (try? user.serverOptions(given: ServerOptions())) ?? ServerOptions()
        let services = try await Services(in: user.data, settings: user.settings(from: options), log: .silent)
        try await services.chat.service.takeBackProcesses(onlyToEnd: true)
        let summary = Self.summary(of: services.chat.service.workingSessions, endsWork: true)
        if !summary.isEmpty { Terminal.say(summary) }
        await services.chat.service.shutDown(endsWork: true)
        await services.close()
    }
}
