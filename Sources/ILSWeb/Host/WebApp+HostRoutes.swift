import HTTPServer
import ILSGate

/// The addresses of the monitor, the files, remote access and the checklist.
extension WebApp {
    func addHostRoutes(to router: inout Router<Handler>) {
        let files = FilePages(
            overviews: overviews, projectsService: services.history.projects, files: services.machine.files)
        let remote = RemotePage(overviews: overviews, pairing: services.access.pairing, remote: services.access.remote)
        let ready = RemoteSetupPage(
            overviews: overviews, server: services.status, alerts: services.alerts.service, hook: services.setup.hook,
            keepAwake: services.machine.keepAwake)
        router.page(
            "/host",
            MonitorPage(overviews: overviews, monitor: services.machine.monitor, processes: services.machine.processes)
                .show)
        router.page("/host/files", files.folder)
        router.page("/host/file", files.file)
        let editor = FileEditorPage(overviews: overviews, editor: services.fileEditor)
        router.page("/host/edit", editor.show, submit: editor.save)

        router.page("/remote", remote.show)
        router.action("/remote/invitation", remote.invite)
        router.action("/remote/reach", remote.switchReach)
        router.action("/remote/tailscale", remote.switchTailscale)
        router.action("/remote/public", remote.savePublicURL)
        router.action("/remote/tunnel/start", remote.startTunnel)
        router.action("/remote/tunnel/stop", remote.stopTunnel)
        router.action("/remote/tunnel/forget", remote.forgetToken)

        router.page("/ready", ready.show)
        router.action("/ready/hook", ready.installHook)
        router.action("/ready/awake", ready.switchKeepAwake)
        router.action("/ready/test", ready.sendTest)
    }
}
