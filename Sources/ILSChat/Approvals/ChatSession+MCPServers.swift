import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Keeps the process's limits up to date, and asks the user about project MCP servers that the limits block.
extension ChatSession {
    /// Tells a running process what the settings files and the session's grants now allow.
    func updateLimits() async {
        guard process != nil else { return }
        let (limits, servers) = await supervisor.limits(for: record)
        guard process != nil, limits.grants == record.grants else { return await updateLimits() }
        process?.apply(limits)
        askAbout(servers.awaitingApproval)
    }

    /// Reloading also starts any server that was added to `.mcp.json`, so the limits are updated first to block those.
    package func reloadExtensions() async {
        await updateLimits()
        if process?.facts.limits.blocksAllServers == false { process?.claude.reloadExtensions() }
    }

    func reconnect(server name: String) {
        if process?.facts.limits.blocksAllServers == false { process?.claude.reconnect(server: name) }
    }

    func withdrawServerQuestions(except servers: [ProjectServers.Server]) {
        for (requestID, server) in questions.servers where !servers.contains(server) {
            questions.servers[requestID] = nil
            announceSettling(of: requestID, as: .withdrawn)
        }
    }

    /// Leaves one card for each of these servers, and none for any other.
    func askAbout(_ servers: [ProjectServers.Server]) {
        withdrawServerQuestions(except: servers)
        for server in servers where !questions.servers.values.contains(server) {
            // The same after a restart of the server.
            let requestID = Identifier.derived(
                from: [id, server.file, server.name, server.entry.oneLine].joined(separator: "\n"))
            questions.servers[requestID] = server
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
        guard let server = questions.servers.removeValue(forKey: requestID) else {
            throw PendingApprovals.alreadySettled
        }
        do {
            try await recordServerDecision(
                answer.decision == .deny ? .rejected : .approved, server.name, record.path)
        } catch {
            questions.servers[requestID] = server
            throw error
        }
        announceSettling(of: requestID, as: answer.decision)
        await updateLimits()
    }
}
