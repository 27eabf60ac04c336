import Foundation
import HostSystem

/// `ils setup`.
struct SetupCommand {
    let user: UserEnvironment

    func run() async throws {
        guard Terminal.isInteractive else {
            throw Failure(
                "`ils setup` asks questions, so it needs a terminal. Without one, use --lan, --tunnel or Settings.")
        }
        let control = ControlChannel(in: user.data)
        guard let flags: ServerOptions = try await control.value(for: .flags) else {
            return try await ServeCommand(user: user, flags: ServerOptions(), alwaysAsks: true).run()
        }
        let dialog = SetupDialog(user: user)
        guard let handover = try await dialog.run() else { return }
        _ = try await control.ask(.stop(endsWork: false))
        guard let lock = try await Files.lock(user.data.lockFile, within: .seconds(30)) else {
            throw Failure("The server has not stopped within 30 s.")
        }
        close(lock)
        try await dialog.installService(with: flags, handover)
    }
}
