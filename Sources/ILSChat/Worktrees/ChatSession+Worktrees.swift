import HostSystem
import ILSCore
import ILSGit
import ILSHistory
import ILSShared

/// Follows the session into a worktree and out of it, and keeps its messages back while a new one is being prepared.
extension ChatSession {
    /// Messages are accepted meanwhile, and go to Claude afterwards.
    func holdMessages(while work: @escaping @Sendable () async -> Void) {
        apply(.holdBegan)
        preparation = Task { [earlier = preparation] in
            await work()
            await earlier?.value
            apply(.holdEnded)
            publishState()
        }
    }

    func holdMessagesDuringSetup() {
        guard current.setup?.status == .running else { return }
        holdMessages { [git, id] in await git.checks.waitForSetup(of: id) }
    }

    /// Call it before the first message is written.
    func nameBranch(after prompt: String) {
        guard current.isInWorktree == true else { return }
        holdMessages { [git, id, path = record.path] in
            try? await git.worktrees.nameBranch(in: path, sessionID: id, after: prompt)
        }
    }

    /// Claude has entered or left a worktree in the middle of a turn, whose rest is recorded in the new folder.
    func move(to folder: String) async {
        guard folder != record.path else { return }
        edit { $0.path = folder }
        let messageID = recording?.messageID
        endRecording()
        beginRecording(of: messageID, inNewFolder: true)
        recording?.start()
        await updateLimits()
    }

    /// Notices that a terminal has moved the session, or that its worktree is gone. It then goes on in the main checkout.
    func followFolder() async {
        let path = record.path
        await catalog.findProjects(of: [path], home: supervisor.settings.home)
        let project = catalog.projectPath(of: path)
        let external = catalog.transcript(of: record.claudeID).flatMap {
            record.isBehind($0.facts) ? $0.facts.folder : nil
        }
        let candidates = [external, path, project].compactMap(\.self).filter { catalog.projectPath(of: $0) == project }
        guard candidates.contains(where: { $0 != path }),
            let folder = await offload({ candidates.first(where: Files.isFolder) }),
            folder != path, record.path == path, !turn.isBusy
        else { return }
        process?.facts.hasOldHistory = true
        edit { $0.path = folder }
        guard folder == project else { return }
        let text = "This session’s worktree is gone, so it goes on in \(folder)."
        if external != folder { publish(.system(SystemEvent(notice: text, kind: .info, messageID: Identifier.make()))) }
    }

    /// Ends the process, and keeps any other from starting until `work` has returned.
    func withoutProcess(_ work: @Sendable () async throws -> Void) async throws {
        try await operations.withLock { _ in
            guard turn.isAtRest, tasks.shells.isEmpty, catalog.holder(of: record.claudeID) == nil else {
                throw APIError(
                    .conflict,
                    "“\(current.title)” still works in this worktree, or has it open in a terminal. Stop it first.")
            }
            for kind in CommandRun.Kind.allCases { await git.checks.stop(kind, in: id) }
            await process?.end()
            try await work()
            await followFolder()
        }
    }
}
