import ILSPresentation
import ILSShared

/// `ils link`.
struct LinkCommands {
    let user: UserEnvironment

    private static let noServer = Failure("The server is not running. Start it with `ils`.")

    /// With a pairing link it links that machine, and without one it lists those that are linked.
    func run(linking link: String?) async throws {
        guard
            let machines: [Machine] = try await ControlChannel(in: user.data).value(
                for: link.map { .link($0) } ?? .machines)
        else { throw Self.noServer }
        for machine in machines {
            Terminal.say("\(machine.id)  \(machine.notice ?? "\(machine.name) is \(machine.status.rawValue).")")
        }
        if machines.isEmpty { Terminal.say("No machine is linked. " + MachinePhrase.linkHint) }
        if link != nil { Terminal.say(MachinePhrase.introduction) }
    }

    func remove(_ id: String) async throws {
        guard try await ControlChannel(in: user.data).ask(.unlink(machineID: id)) != nil else { throw Self.noServer }
        Terminal.say("The machine is unlinked.")
    }
}
