import ILSKit
import ILSShared
import Testing

/// The client's calls. `Tests/EndToEnd/test_terminals.py` covers what terminals do.
struct TerminalTests {
    @Test(.enabled(if: SSHServer.isAvailable))
    func aClientLogsInAndTypesIntoATerminalOnAnotherHost() async throws {
        try await Sandbox.run { box in
            try box.write("#!/bin/sh\necho '9.9.9 (Claude Code)'\n", to: "app/claude", mode: 0o700)
            box.environment["PATH"] = "\(box.project):/usr/bin:/bin"
            try await SSHServer.run(in: box) { sshd in try await use(sshd.details, through: box.client) }
            try await box.endTerminals()
        }
    }

    private func use(_ sshd: SSHServer.Details, through client: ILSClient) async throws {
        var request = SSHConnectRequest(
            host: "127.0.0.1", port: sshd.port, username: sshd.user, authMethod: .sshKey, credential: sshd.key)
        let question = try await refusal { try await client.connectSSH(request) }
        #expect(question.code == .hostKeyUnknown && question.hostKey == sshd.fingerprint)
        request.hostKey = question.hostKey
        let login = try await client.connectSSH(request)
        #expect(login.serverInfo.claudeVersion == "9.9.9")
        #expect(try await client.remoteLogins().items == [login])

        let id = try await client.createTerminal(NewTerminal(sshSessionId: login.sessionId)).id
        try await client.type("echo I am $(whoami)\r", inTerminal: id)
        try await eventually {
            try await client.screen(ofTerminal: id).lines.first { $0.contains("I am \(sshd.user)") }
        }
        try await client.disconnectSSH()
        try await eventually { try await client.terminals().items.first?.ending }
        try await client.deleteTerminal(id)
        try await client.forgetHost(#require(await client.knownHosts().items.first).id)
        #expect(try await client.terminals().total == 0)
        #expect(try await client.knownHosts().total == 0)
    }
}
