import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The machines that the active server has linked for its web app.
@MainActor @Observable
public final class LinksModel {
    public var link = ""
    public private(set) var isLinking = false
    public let machines: Fetched<[Machine]>

    private let workspace: Workspace

    public init(in workspace: Workspace) { (self.workspace, machines) = (workspace, Fetched(in: workspace)) }

    public func run() async { await machines.run { try await $0.machines() } }

    /// If that fails, what was typed stays.
    public func add() async {
        isLinking = true
        defer { isLinking = false }
        guard await workspace.attempt({ try await $0.linkMachine(link) }) != nil else { return }
        link = ""
        await machines.refresh()
    }

    public func askToUnlink(_ machine: Machine) {
        workspace.confirmation.ask(MachinePhrase.unlink(machine.name), button: "Unlink") { [self] in
            await workspace.attempt { try await $0.unlinkMachine(machine.id) }
            await machines.refresh()
        }
    }
}
