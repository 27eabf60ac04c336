import ClaudeCode
import HostSystem
import ILSAccess
import ILSAlerts
import ILSChat
import ILSCore
import ILSGit
import ILSHistory
import ILSLinks
import ILSMachine
import ILSPreview
import ILSSetup
import ILSTerminal

/// Builds every feature of a running server, and starts and stops their background work.
///
/// Only the route tables take it whole, to hand each page and route what it uses. It is a class, since as a value it
/// is tens of kilobytes.
package final class Services: Sendable {
    package let core: CoreServices
    package let access: AccessServices
    package let history: HistoryServices
    package let git: GitServices
    package let chat: ChatServices
    package let setup: SetupServices
    package let alerts: AlertServices
    package let links: LinkService
    package let terminals: TerminalServices
    package let machine: MachineServices
    package let previews: PreviewService
    package let fileEditor: FileEditor
    package let status: StatusService
    package let revocation: DeviceRevocation

    private let background: Task<Void, Never>
    private let scheduler = Locked<Task<Void, Never>?>(nil)

    /// Also cleans up after an earlier run that crashed, so the caller must be the folder's only server.
    package init(in folder: DataFolder, settings: ServiceSettings, log: Log, clock: any TimeSource = SystemTime())
        async throws
    {
        core = try await CoreServices(in: folder, settings: settings, log: log, clock: clock)
        try await core.cleanUpAfterLastRun()
        history = try await HistoryServices(core: core)
        git = try await GitServices(core: core, history: history)

        let recorder = SetupServices.recorder(core: core)
        chat = try await ChatServices(core: core, history: history, git: git) { decision, name, path in
            let project = await offload { ProjectFolder(path, home: settings.home) }
            try await recorder.record(decision, onServer: name, in: project)
        }
        setup = SetupServices(core: core, history: history, chat: chat, recorder: recorder)

        let addresses = AddressBook()
        alerts = await AlertServices(
            core: core, history: history, approvals: chat.approvals, checks: git.checks, addresses: addresses)
        access = try await AccessServices(core: core, addresses: addresses) { [alerts] in
            alerts.service.announce(newAddress: $0)
        }
        links = try await LinkService(core: core, history: history, chat: chat, alerts: alerts.service)
        terminals = await TerminalServices(
            folder: folder, settings: settings, claude: core.claude, externalSessions: history.externalSessions,
            trust: history.trust, sessions: chat.sessions, folders: history.folders, devices: access.devices)
        machine = try await MachineServices(core: core, history: history)
        status = StatusService(
            settings: settings, folder: folder, claude: core.claude, indexer: history.indexer, chat: chat.service,
            remote: access.remote,
            alerts: alerts.service, work: alerts.work, machineID: links.ownID, hook: setup.hook,
            keepAwake: machine.keepAwake, doctor: machine.doctor,
            permissions: machine.permissions, clock: clock,
            startedAt: clock.uptime)

        fileEditor = FileEditor(browser: machine.files, config: setup.config)
        previews = PreviewService(access: access, clock: clock)
        revocation = DeviceRevocation(
            devices: access.devices, terminals: terminals, previews: previews, alerts: alerts.service, log: log)
        try await revocation.endWhatRevokedDevicesMade()
        try await access.devices.announceNew { [alerts] device in
            try await recorder.noteNewDevice(named: device.name)
            try await alerts.service.announce(newDevice: device)
        }
        background = Task { [history, git, chat, alerts] in
            await untilFirstReturns(
                { await history.run() }, { await git.run() }, { await chat.run() }, { await alerts.run() })
        }
    }

    /// Call it once the chat processes have been taken back.
    package func startSchedules() { scheduler.withLock { $0 = Task { [chat] in await chat.schedules.run() } } }

    /// Call it before the chats stop. A run that is cut short as it starts is started by the next server.
    package func stopSchedules() { scheduler.withLock { $0.take() }?.cancel() }

    /// Call it last, after the chats and the HTTP server have stopped.
    package func close() async {
        await links.close()
        await access.remote.close()
        await machine.keepAwake.close()
        await terminals.close()
        background.cancel()
        await background.value
        await history.indexer.close()
        await setup.close()
        await core.database.close()
    }
}
