import HTTPServer
import HostSystem
import ILSAccess
import ILSGate
import ILSMachine
import ILSServices
import ILSShared

/// Adds the routes for remote access, the tunnel, keep-awake, metrics, processes and the file browser.
struct HostRoutes: Sendable {
    let server: StatusService
    let pairing: PairingService
    let remote: RemoteService
    let monitor: HostMonitor
    let processes: ProcessMonitor
    let files: FileBrowser
    let keepAwake: KeepAwakeService

    func add(to router: inout Router<Handler>) {
        addRemoteRoutes(to: &router)
        addMonitorRoutes(to: &router)
        addFileRoutes(to: &router)
    }

    private func addRemoteRoutes(to router: inout Router<Handler>) {
        router.add(Routes.addresses) { call, _ in
            let used = call.text("url").flatMap { call.arrival.isThrough($0) ? $0 : nil }
            let all = try await remote.identity.addresses(including: [used, call.text("also")].compactMap { $0 })
            return Page(of: all, in: try call.window())
        }
        router.add(Routes.proveIdentity, isPublic: true) { try await remote.identity.prove($1, arrival: $0.arrival) }
        router.add(Routes.invite) { call, request in
            try await remote.invitation(
                to: request.url, pairing: request.pairs == true ? pairing : nil, for: call.device)
        }
        router.add(Routes.remoteAccess) { _, _ in try await remote.status() }
        router.add(Routes.updateRemoteAccess) { _, change in try await remote.update(change) }
        router.add(Routes.readiness) { _, _ in try await server.readiness() }
        router.add(Routes.setKeepAwake) { _, change in try await keepAwake.set(isOn: change.isOn) }

        router.add(Routes.tunnel) { _, _ in await remote.tunnel.status() }
        router.add(Routes.startTunnel) { _, request in try await remote.tunnel.start(token: request.token) }
        router.add(Routes.stopTunnel) { _, _ in try await remote.tunnel.stop() }
        router.add(Routes.forgetTunnelToken) { _, _ in try await remote.tunnel.forgetToken() }
    }

    private func addMonitorRoutes(to router: inout Router<Handler>) {
        router.add(Routes.metrics) { _, _ in try await monitor.sample() }
        router.add(responding: Routes.metricsStream) { _, _ in
            .events { writer in
                try await monitor.follow {
                    try await writer.send(event: "metrics", data: Array(WireFormat.encoder.encode($0)))
                }
            }
        }
        router.add(responding: Routes.metricsSocket) { call, _ in
            try .upgrading(call) { socket in
                await untilFirstReturns(
                    { try? await monitor.follow { try await socket.send(Array(WireFormat.encoder.encode($0))) } },
                    { while await socket.receive() != nil {} })
            }
        }
        router.add(Routes.processes) { call, _ in
            try await processes.list(
                by: call.processOrder(), claudeOnly: call.flag("claude"), window: call.window())
        }
    }

    private func addFileRoutes(to router: inout Router<Handler>) {
        router.add(Routes.hostFiles) { call, _ in try await files.listing(of: call.text("path"), window: call.window())
        }
        router.add(Routes.findFiles) { call, _ in try await files.find(call.text("q") ?? "", in: call.text("path")) }
        router.add(Routes.filePreview) { call, _ in
            try await files.preview(of: call.text("path") ?? "", revealing: call.reveals)
        }
        router.add(responding: Routes.fileContent) { call, _ in
            Self.response(with: try await files.content(of: call.text("path") ?? "", revealing: call.reveals))
        }
    }

    /// Only a file whose bytes are a picture gets a media type. Anything else is a download that no browser runs.
    private static func response(with file: HostFile) -> HTTPResponse {
        let type = file.preview.pictureType ?? "application/octet-stream"
        var response = HTTPResponse.download(named: file.preview.file.name, type: type) { try await file.read($0) }
        response.headers["Content-Security-Policy"] = "default-src 'none'; sandbox"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response
    }
}
