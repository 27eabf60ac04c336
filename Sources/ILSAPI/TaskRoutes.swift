import HTTPServer
import HostSystem
import ILSChat
import ILSGate
import ILSPreview
import ILSShared

/// Adds the routes for a session's tasks, and for previews.
struct TaskRoutes: Sendable {
    let chat: ChatService
    let previews: PreviewService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.tasks) { call, _ in
            Page(of: try await chat.session(call.id).currentTasks(), in: try call.window(usual: 200))
        }
        router.add(Routes.taskOutput) { call, _ in try await chat.session(call.id).output(of: call.name) }
        router.add(responding: Routes.taskLog) { call, _ in try await log(for: call) }
        router.add(Routes.stopTask) { call, _ in try await chat.session(call.id).stop(task: call.name) }
        router.add(Routes.runShell) { call, request in try await chat.session(call.id).runShell(request) }

        router.add(Routes.previews) { call, _ in Page(of: await previews.all, in: try call.window()) }
        router.add(Routes.openPreview) { call, request in
            try await previews.open(request, for: call.pairedDevice(), arriving: call.request)
        }
        router.add(Routes.closePreview) { call, _ in
            try await previews.close(call.id)
            return Deletion()
        }
    }

    private func log(for call: Call) async throws -> HTTPResponse {
        let session = try await chat.session(call.id)
        let headers = ["Content-Type": "text/plain; charset=utf-8", "Content-Disposition": "attachment"]
        guard let path = try await session.file(of: session.task(call.name)),
            let file = await offload({ try? OpenFile(path) })
        else {
            let kept = try await session.output(of: call.name).text
            return HTTPResponse(headers: headers, body: .bytes(Array(kept.utf8)))
        }
        let piece = 128 << 10
        return HTTPResponse(
            headers: headers,
            body: .stream { stream in
                for offset in stride(from: 0, to: file.info.size, by: piece) {
                    do { try await stream.write(offload { try file.bytes(at: offset, count: piece) }) } catch {
                        return stream.abort()
                    }
                }
            })
    }
}
