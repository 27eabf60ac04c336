/// Under systemd, starts a program in a scope of its own. In the service's, it would count as a part of the service, and
/// tmux 3.7 makes its panes end whenever that restarts.
package enum ServiceScope {
    /// It is a fact about this whole process, like the control group that it follows from.
    private static let launcher = Locked<Command?>(nil)

    /// Call it once, before any such program starts. It does nothing unless systemd started this process.
    package static func prepare(environment: [String: String]) async {
        guard environment["INVOCATION_ID"] != nil,
            let path = environment.searchFolders.map({ "\($0)/systemd-run" }).first(where: Files.isProgram)
        else { return }
        let bus = environment.filter { ["XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"].contains($0.key) }
        let common = ["--user", "--scope", "--quiet", "--collect"]
        // A newer systemd would expand `$` in the arguments, and one before 254 does not know the option against that.
        for options in [common + ["--expand-environment=no"], common] {
            let command = Command(path: path, arguments: options + ["--"], environment: bus, directory: "/")
            var trial = command
            trial.arguments += ["/bin/sh", "-c", ":"]
            guard (try? await trial.run(timeout: .seconds(5)))?.exit.status == 0 else { continue }
            return launcher.withLock { $0 = command }
        }
    }

    /// The program keeps its pid, since `systemd-run` replaces itself with it.
    package static func wrap(_ command: Command) -> Command {
        guard let launcher = launcher.withLock({ $0 }) else { return command }
        var wrapped = command
        (wrapped.path, wrapped.arguments) = (launcher.path, launcher.arguments + [command.path] + command.arguments)
        wrapped.environment.merge(launcher.environment) { own, _ in own }
        return wrapped
    }
}
