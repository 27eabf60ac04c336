import ILSCore
import ILSHistory

/// Builds the parts of this module: the machine's load, processes and files, and the checks of the installation.
package struct MachineServices: Sendable {
    package let monitor: HostMonitor
    package let processes: ProcessMonitor
    package let files: FileBrowser
    package let highlighter: Highlighter
    package let keepAwake: KeepAwakeService
    package let doctor: Doctor
    package let permissions: MacPermissions

    package init(core: CoreServices, history: HistoryServices) async throws {
        let settings = core.settings
        monitor = HostMonitor(home: settings.home)
        processes = ProcessMonitor(claudeHome: settings.claudeHome, catalog: history.catalog)
        files = FileBrowser(
            home: settings.home, dataFolder: core.folder.path, claudeHome: settings.claudeHome,
            projects: history.projects)
        highlighter = Highlighter(settings: settings)
        doctor = Doctor(folder: core.folder, settings: settings)
        permissions = MacPermissions(home: settings.home)
        keepAwake = KeepAwakeService(
            catalog: history.catalog, settings: settings, preferences: core.preferences, children: core.children,
            clock: core.clock)
        try await keepAwake.resume()
    }
}
