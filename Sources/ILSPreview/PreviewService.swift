import Foundation
import HTTPServer
import HostSystem
import ILSAccess
import ILSCore
import ILSPresentation
import ILSShared

/// Opens and ends previews. Each is an HTTP server on a port of its own, for one device and one dev server.
///
/// It owns the open previews, each with a task that ends it. `opening` serializes the search for a port.
package actor PreviewService {
    private struct Entry {
        let preview: Preview
        let deviceID: String
        let place: PreviewPlace
        let door: PreviewDoor
        let ownPort: Int
        let life: Task<Void, Never>
    }

    /// A dev server's port decides where the search starts, so that an app keeps its origin, and with it its storage.
    private static let ports = 4600..<4700
    private static let (limit, uploadLimit) = (20, 64 << 20)
    private static let idleLimit = Duration.seconds(12 * 3600)

    private let access: AccessServices
    private let clock: any TimeSource
    private let opening = AsyncLock()
    private var entries: [Entry] = []
    private var isClosed = false

    package init(access: AccessServices, clock: any TimeSource) { (self.access, self.clock) = (access, clock) }

    package var all: [Preview] { entries.map(\.preview) }

    private nonisolated var book: AddressBook { access.remote.addresses }

    package func open(_ request: PreviewRequest, for device: Device, arriving: HTTPRequest) async throws -> Preview {
        guard (1...65535).contains(request.port) else { throw APIError(.validation, TaskPhrase.badPort) }
        let allowed = CharacterSet(charactersIn: "!"..."~")
        guard let path = (request.path ?? "/").addingPercentEncoding(withAllowedCharacters: allowed),
            path.hasPrefix("/"), path.utf8.count <= 4096
        else { throw APIError(.validation, "The path must start with a slash, and be at most 4 KB long.") }
        let place = try PreviewPlace(of: arriving, in: book)
        return try await opening.withLock {
            guard !isClosed else { throw APIError.shuttingDown }
            guard request.port != book.listener?.port, !entries.contains(where: { $0.ownPort == request.port }) else {
                throw APIError(.forbidden, "Port \(request.port) is ILS’s own.")
            }
            var entry = entries.first {
                $0.preview.port == request.port && $0.deviceID == device.id && $0.place == place
                    && !$0.life.isCancelled
            }
            if entry == nil { entry = try await start(request.port, for: device, at: place) }
            guard var preview = entry?.preview, let door = entry?.door else { throw APIError.shuttingDown }
            preview.url = preview.origin + door.ticket(to: path)
            return preview
        }
    }

    /// Returns once its connections have ended.
    package func close(_ id: String) async throws {
        guard let entry = entries.first(where: { $0.preview.id == id.lowercased() }) else {
            throw APIError(.notFound, "There is no preview with this id.")
        }
        await end([entry])
    }

    package func closeAll() async {
        await opening.withLock { isClosed = true }
        await end(entries)
    }

    /// Returns once the previews of devices that are no longer paired have ended.
    package func closeThose(notOf deviceIDs: Set<String>) async {
        await end(entries.filter { !deviceIDs.contains($0.deviceID) })
    }

    private func end(_ ending: [Entry]) async {
        for entry in ending { entry.life.cancel() }
        for entry in ending { await entry.life.value }
    }

    private func start(_ port: Int, for device: Device, at place: PreviewPlace) async throws -> Entry {
        if entries.count >= Self.limit, let oldest = entries.max(by: { $0.door.idleTime < $1.door.idleTime }) {
            await end([oldest])
        }
        let taken = Set(entries.flatMap { [$0.ownPort, $0.preview.port] } + [port])
        let served = place.isThroughTailscaleServe ? try await access.remote.tailscale.usedPorts() : []
        let candidates = Self.ports.indices.map { Self.ports.lowerBound + (port + $0) % Self.ports.count }
        for own in candidates where !taken.contains(own) && !served.contains(own + Self.ports.count) {
            // Tailscale opens its port on its own address, where it must not meet one of these listeners.
            let outer = place.isThroughTailscaleServe ? own + Self.ports.count : own
            let (origin, door) = (place.parent.url(onPort: outer), PreviewDoor(port: outer, clock: clock))
            let translation = Translation(port: port, origin: origin, parent: place.parent.url)
            guard let server = try await listen(on: own, at: place, translation: translation, door: door) else {
                continue
            }
            let preview = Preview(id: Identifier.make(), port: port, origin: origin)
            do {
                if place.isThroughTailscaleServe { try await access.remote.tailscale.servePreview(own, onPort: outer) }
            } catch {
                await server.stop(grace: .zero)
                throw error
            }
            let life = Task {
                await waitForEnd(of: door, server: server, device: device, at: place)
                await Task { await takeDown(preview, server: server, servedPort: outer == own ? nil : outer) }.value
            }
            let entry = Entry(preview: preview, deviceID: device.id, place: place, door: door, ownPort: own, life: life)
            entries.append(entry)
            return entry
        }
        throw APIError(.unavailable, "Ports 4600 to 4699, which previews use, are all taken.")
    }

    /// Nil if the port is in use.
    private func listen(on port: Int, at place: PreviewPlace, translation: Translation, door: PreviewDoor) async throws
        -> HTTPServer?
    {
        var configuration = HTTPServer.Configuration(host: place.address, port: port)
        configuration.tls = place.isTLS ? book.certificate : nil
        configuration.uploadLimit = { door.admits($0) ? Self.uploadLimit : nil }
        configuration.streamLimit = 500
        let proxy = PreviewProxy(translation: translation, door: door, needsTLS: place.isTLS)
        do { return try await HTTPServer.start(configuration, responder: proxy) } catch let error as SystemError {
            guard error.code == EADDRINUSE else { throw APIError(.unavailable, "\(error)") }
            return nil
        }
    }

    private nonisolated func waitForEnd(
        of door: PreviewDoor, server: HTTPServer, device: Device, at place: PreviewPlace
    )
        async
    {
        await access.devices.whilePaired(device) { [self] in
            while (try? await clock.sleep(for: .seconds(2))) != nil, place.isOpen(in: book),
                door.idleTime < Self.idleLimit || server.openStreams > 0
            {}
        }
    }

    private func takeDown(_ preview: Preview, server: HTTPServer, servedPort: Int?) async {
        if let servedPort { await access.remote.tailscale.withdrawPreviews { $0 == servedPort } }
        await server.stop(grace: .zero)
        entries.removeAll { $0.preview.id == preview.id }
    }
}
