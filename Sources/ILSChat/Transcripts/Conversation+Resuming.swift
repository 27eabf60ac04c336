import ClaudeCode
import HostSystem
import ILSCore
import ILSHistory

extension Conversation {
    /// Decides how a new process resumes the session. It gets a fresh id if a crash left a file without a conversation,
    /// which the CLI will neither resume nor overwrite. A fork that the CLI could not make from its parent's file is
    /// made from a copy at `copyPath`.
    package func start(of record: SessionRecord, copyPath: String) async throws -> (
        start: LaunchOptions.Start, claudeID: String
    ) {
        let last = record.segments.count - 1
        let own = parts.first { $0.segment == last }
        if let own, !own.branch.slots.isEmpty {
            return (.resume(id: record.claudeID, atRow: record.segments[last].end(in: own.transcript)), record.claudeID)
        }
        let id = own == nil ? record.claudeID : Identifier.make()
        guard let parent = record.segments.dropLast().last, let row = parent.lastRow,
            let source = parts.first(where: { $0.segment == last - 1 && !$0.branch.slots.isEmpty })?.transcript
        else { return (.new(id: id), id) }
        return try await offload {
            if source.canResume(at: row) { return (.fork(of: parent.claudeID, atRow: row, id: id), id) }
            try source.copy(upTo: row, to: copyPath)
            return (.fork(of: copyPath, atRow: row, id: id), id)
        }
    }
}
