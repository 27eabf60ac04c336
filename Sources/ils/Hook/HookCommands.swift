import Foundation
import HostSystem
import ILSCore
import ILSSetup

/// `ils hook`.
struct HookCommands {
    let user: UserEnvironment

    /// The server reads the settings each time, so it need not be told.
    func install() async throws {
        let status = try await HookService.using(user.data, settings: user.settings()) { try await $0.install() }
        Terminal.say("The hook is installed. While ILS runs, the prompts of external sessions also reach its inbox.")
        if let problem = status.problem { Terminal.complain(problem) }
    }

    func remove() async throws {
        let wasInstalled = try await HookService.using(user.data, settings: user.settings()) { hook in
            let before = await hook.status()
            _ = try await hook.remove()
            return before.isInstalled
        }
        Terminal.say(wasInstalled ? "The hook is removed." : "The hook was not installed.")
    }

    /// The hook that Claude Code runs. On any failure it prints nothing, and the terminal prompts as it
    /// would without it.
    static func ask() async {
        Signals.ignoreBrokenPipes()
        guard let folder = ProcessInfo.processInfo.environment["ILS_HOME"] else { return }
        let request = await offload {
            var input: [UInt8] = []
            while case .bytes(let bytes) = Descriptor.read(STDIN_FILENO) { input += bytes }
            return String(decoding: input, as: UTF8.self)
        }
        let channel = ControlChannel(in: DataFolder(existing: folder))
        if let reply = try? await channel.ask(.prompt(json: request)), !reply.isEmpty {
            Terminal.say(reply)
        }
    }
}
