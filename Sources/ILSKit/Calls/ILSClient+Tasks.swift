import Foundation
import ILSShared

/// What runs beside a session's conversation, and the previews of what it serves.
extension ILSClient {
    /// Returns the session's latest tasks, oldest first.
    public func tasks(in sessionId: String) async throws -> [SessionTask] {
        try await call(Routes.tasks, id: sessionId).items
    }

    /// Returns the last 256 KB that a command has printed.
    public func output(ofTask taskId: String, in sessionId: String) async throws -> TaskOutput {
        try await call(Routes.taskOutput, id: sessionId, name: taskId)
    }

    /// Ends one task. The turn and the other tasks go on. Retried.
    @discardableResult
    public func stopTask(_ taskId: String, in sessionId: String) async throws -> SessionTask {
        try await call(Routes.stopTask, id: sessionId, name: taskId, isSafeToRepeat: true)
    }

    /// Starts a command in the session's folder, and returns at once. Retried, since one id runs only once.
    @discardableResult
    public func runShell(_ command: String, in sessionId: String, taskId: UUID = UUID()) async throws -> SessionTask {
        let request = ShellRequest(command: command, taskId: taskId.uuidString)
        return try await call(Routes.runShell, id: sessionId, body: request, isSafeToRepeat: true)
    }

    /// Returns the open previews of all devices.
    public func previews() async throws -> [Preview] { try await call(Routes.previews).items }

    /// Opens a preview of a loopback port, or gives a new `url` for the one that this device has. Retried.
    public func openPreview(_ request: PreviewRequest) async throws -> Preview {
        try await call(Routes.openPreview, body: request, isSafeToRepeat: true)
    }

    /// Ends a preview with all its connections.
    public func closePreview(_ previewId: String) async throws {
        _ = try await call(Routes.closePreview, id: previewId)
    }
}
