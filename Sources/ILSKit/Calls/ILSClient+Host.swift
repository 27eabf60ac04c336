import Foundation
import ILSShared

extension ILSClient {
    package func metrics() async throws -> SystemMetrics {
        try await call(Routes.metrics)
    }

    /// The recent samples, then a new one every two seconds, until the sequence is left or the connection breaks.
    package func liveMetrics() -> AsyncThrowingStream<SystemMetrics, any Error> {
        stream { yield in
            try await readEvents(of: request(Routes.metricsStream), yield: yield)
            throw ILSError.connectionLost
        }
    }

    package func processes(
        by order: HostProcess.Order = .cpu, claudeOnly: Bool = false, page: Int = 1, limit: Int = 50
    ) async throws -> Page<HostProcess> {
        try await call(
            Routes.processes, query: ["sort": order.rawValue, "claude": claudeOnly, "page": page, "limit": limit])
    }

    /// What is inside `path`, or inside the home folder. Only the home and project folders can be listed.
    package func hostFiles(in path: String? = nil, page: Int = 1, limit: Int = 200) async throws -> FileListing {
        try await call(Routes.hostFiles, query: ["path": path, "page": page, "limit": limit])
    }

    package func previewFile(_ path: String, reveal: Bool = false) async throws -> FilePreview {
        try await call(Routes.filePreview, query: ["path": path, "reveal": reveal ? true : nil])
    }

    /// Writes the server's file as it arrives. Whatever is at `file` is replaced only once all of it has come.
    package func downloadFile(_ path: String, reveal: Bool = false, to file: URL) async throws {
        try await download(request(Routes.fileContent, query: ["path": path, "reveal": reveal ? true : nil]), to: file)
    }
}
