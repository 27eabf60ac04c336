import ClaudeCode
import Foundation
import HostSystem
import ILSChat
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

    /// The hook that Claude Code runs. On any failure it prints nothing, and the terminal prompts as it would without
    /// it. While the terminal shows the prompt, the hook waits for a server that is gone to come back.
    static func ask() async {
        Signals.ignoreBrokenPipes()
        let (variables, askedAt, id) = (ProcessInfo.processInfo.environment, Date(), Identifier.make())
        guard let folder = variables["ILS_HOME"] else { return }
        let input = await offload {
            var input: [UInt8] = []
            while case .bytes(let bytes) = Descriptor.read(STDIN_FILENO) { input += bytes }
            return input
        }
        let channel = ControlChannel(in: DataFolder(existing: folder))
        let request = ControlChannel.Request.prompt(
            json: String(decoding: input, as: UTF8.self), id: id, askedAt: askedAt)
        var dialog: ExternalDialog?
        while true {
            if let reply = try? await channel.ask(request) { return reply.isEmpty ? () : Terminal.say(reply) }
            if dialog == nil, let prompt = HookPrompt(json: input, id: id), let home = variables["HOME"] {
                dialog = await .shown(
                    for: prompt, askedAt: askedAt, home: ClaudeHome(home: home, environment: variables))
            }
            guard let dialog, (try? await Task.sleep(for: .milliseconds(500))) != nil, await dialog.isOpen() else {
                return
            }
        }
    }
}
