import Foundation
import ILSShared

extension ILSClient {
    package func metrics() async throws -> SystemMetrics {
        try await call(Routes.metrics)
    }

    /// Streams the recent samples, then a new one every two seconds, until iteration ends or the connection breaks.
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

    /// Lists `path`, or the home folder if it is nil. Only the home and project folders can be listed.
    package func hostFiles(in path: String? = nil, page: Int = 1, limit: Int = 200) async throws -> FileListing {
        try await call(Routes.hostFiles, query: ["path": path, "page": page, "limit": limit])
    }

    /// The files below a folder whose paths have all of these words.
    package func findFiles(_ words: String, in path: String?) async throws -> Findings<FileEntry> {
        try await call(Routes.findFiles, query: ["path": path, "q": words])
    }

    package func previewFile(_ path: String, reveal: Bool = false) async throws -> FilePreview {
        try await call(Routes.filePreview, query: ["path": path, "reveal": reveal ? true : nil])
    }

    /// Streams a file from the server to disk. An existing `file` is replaced only once the download is complete.
    package func downloadFile(_ path: String, reveal: Bool = false, to file: URL) async throws {
        try await download(request(Routes.fileContent, query: ["path": path, "reveal": reveal ? true : nil]), to: file)
    }
}

extension ILSClient {
    /// Returns a file's text for editing. Fails with `VALIDATION_ERROR` if its preview does not have `isEditable`.
    public func fileText(_ path: String) async throws -> ConfigText {
        try await call(Routes.fileText, query: ["path": path])
    }

    /// Saves a file with its line endings and its mode. Fails with `CONFLICT` if it has changed since `revision`.
    @discardableResult
    public func saveFile(_ path: String, text: String, revision: String) async throws -> ConfigText {
        try await call(Routes.saveFileText, query: ["path": path], body: FileEdit(text: text, revision: revision))
    }
}
