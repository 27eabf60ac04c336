import HostSystem
import ILSGit
import ILSShared

extension ChatService {
    /// Removes a session's worktree, also if the session is in the trash. All sessions in it go on in the main checkout.
    package func removeWorktree(of sessionID: String, keepingBranch: Bool) async throws {
        let session = try await session(sessionID, evenIfDeleted: true)
        let (path, worktrees) = await (session.record.path, session.git.worktrees)
        let top = try await worktrees.checkCanRemove(at: path, keepingBranch: keepingBranch)
        let listings = await session.catalog.listings
        let inside = (listings.current + listings.trash).filter { ($0.path + "/").hasPrefix(top + "/") }.map(\.id)
        var sessions: [ChatSession] = []
        // Always in the same order, since each one's lock is held while the next is taken.
        for id in Set(inside + [session.id]).sorted() {
            sessions.append(try await self.session(id, evenIfDeleted: true))
        }
        try await Self.withoutProcesses(of: sessions[...]) {
            try await worktrees.remove(at: path, keepingBranch: keepingBranch)
        }
    }

    private static func withoutProcesses(
        of sessions: ArraySlice<ChatSession>, _ work: @Sendable () async throws -> Void
    ) async throws {
        guard let first = sessions.first else { return try await work() }
        try await first.withoutProcess { try await withoutProcesses(of: sessions.dropFirst(), work) }
    }
}
