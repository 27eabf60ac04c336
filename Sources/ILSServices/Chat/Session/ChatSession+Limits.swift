import ClaudeCode
import HostSystem
import ILSShared

/// Keeps the process's limits up to date, and asks about the project's MCP servers that they hold back.
extension ChatSession {
    /// By the files as they are now.
    func currentLimits() async -> (limits: SessionLimits, servers: ProjectServers) {
        await offload { [context, record] in
            let folder = ProjectFolder(record.path, home: context.settings.home)
            let servers = ProjectServers(in: folder, home: context.claudeHome)
            let limits = SessionLimits(
                in: folder, home: context.claudeHome, servers: servers, grants: record.grants,
                dataFolder: context.folder.path, mode: record.options.permissionMode,
                allowsBypass: context.settings.allowsBypass)
            return (limits, servers)
        }
    }

    /// Tells a running process. What it cannot take up while it runs, the next process gets.
    func updateLimits() async {
        guard run != nil else { return }
        let (limits, servers) = await currentLimits()
        guard let old = run?.limits, limits.grants == record.grants else { return await updateLimits() }
        if limits != old {
            if !limits.canReplace(old) { run?.hasOldOptions = true }
            run?.limits = limits
            run?.process.apply(limits)
        }
        askAbout(servers.awaitingApproval)
    }

    /// Reloading also starts any server that `.mcp.json` has gained, so those are held back first.
    func reloadExtensions() async {
        await updateLimits()
        if run?.limits.blocksAllServers == false { run?.process.reloadExtensions() }
    }

    /// Leaves one card for each of these servers, and none for any other.
    func askAbout(_ servers: [ProjectServers.Server]) {
        for (requestID, server) in serverQuestions where !servers.contains(server) {
            serverQuestions[requestID] = nil
            announceSettling(of: requestID, as: .withdrawn)
        }
        for server in servers where !serverQuestions.values.contains(server) {
            let requestID = Identifier.make()
            serverQuestions[requestID] = server
            let input: JSONValue = [
                "name": .string(server.name), "file": .string(server.file), "server": server.entry.value,
            ]
            show(
                Permission(
                    requestId: requestID, sessionId: id, toolName: Permission.projectServerTool, toolInput: input))
        }
    }

    func answerServerQuestion(_ requestID: String, with answer: PermissionAnswer) async throws {
        await updateLimits()
        guard let server = serverQuestions.removeValue(forKey: requestID) else { throw ApprovalBoard.alreadySettled }
        do {
            try await context.recordServerDecision(
                answer.decision == .deny ? .rejected : .approved, server.name, record.path)
        } catch {
            serverQuestions[requestID] = server
            throw error
        }
        announceSettling(of: requestID, as: answer.decision)
        await updateLimits()
    }
}
