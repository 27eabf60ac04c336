import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct SafeWriterTests {
    @Test func sixtyEditsInterleavedWithTheCLILoseNoKey() async throws {
        try await Sandbox.run { sandbox in
            try sandbox.write(#"{"unheardOf": {"kept": true}}"#, to: ".claude.json")
            for round in 0..<30 {
                async let theirs = sandbox.claude("mcp", "add", "-s", "user", "cli-\(round)", "--", "true")
                // Every other edit aims at the moment at which the CLI holds its lock.
                if round.isMultiple(of: 2) {
                    await waitUntil(within: .milliseconds(150)) { Files.exists("\(sandbox.home)/.claude.json.lock") }
                } else {
                    try await Task.sleep(for: .milliseconds(round * 3))
                }
                try await sandbox.client.addMCPServer(MCPDefinition(name: "ils-\(round)", command: "true"))
                #expect(try await theirs.contains("Added"))
            }
            let state = try sandbox.json(".claude.json")
            let names = (0..<30).flatMap { ["cli-\($0)", "ils-\($0)"] }
            let lost = names.filter { state["mcpServers"]?[$0] == nil }
            #expect(lost.isEmpty)
            #expect(state["unheardOf"] == ["kept": true])
        }
    }

    @Test func anEditWaitsForTheLockAndTakesOverAnAbandonedOne() async throws {
        try await Sandbox.run { sandbox in
            let lock = "\(sandbox.home)/.claude.json.lock"
            try await eventually { mkdir(lock, 0o700) == 0 ? true : nil }
            async let added = sandbox.client.addMCPServer(MCPDefinition(name: "late", command: "true"))
            try await Task.sleep(for: .milliseconds(200))
            #expect(sandbox.read(".claude.json")?.contains("late") != true)
            try sandbox.write(#"{"meanwhile": true}"#, to: ".claude.json")
            try FileManager.default.setAttributes([.modificationDate: Date() - 60], ofItemAtPath: lock)
            #expect(try await added.name == "late")
            #expect(try sandbox.json(".claude.json")["meanwhile"] == true)
        }
    }

    @Test func aKillDuringAWriteLeavesTheOldFileOrTheNew() async throws {
        try await Sandbox.run { sandbox in
            let texts = ["a", "b"].map { String(repeating: $0, count: 1_000_000) }
            let path = "\(sandbox.home)/.claude/CLAUDE.md"
            try await sandbox.client.saveInstructions(texts[0], revision: nil)
            var killsInMidWrite = 0
            for _ in 0..<20 where killsInMidWrite < 3 {
                let (client, pid) = (sandbox.client, sandbox.serverPID)
                let next = sandbox.read(".claude/CLAUDE.md") == texts[0] ? texts[1] : texts[0]
                async let saving = try? client.saveInstructions(next, revision: nil)
                await offload {
                    let deadline = Date() + 3
                    while !Files.exists("\(path).\(pid).tmp"), Date() < deadline {}
                    kill(pid, SIGKILL)
                }
                _ = await saving
                try await expectGone(pid)
                if Files.exists("\(path).\(pid).tmp") { killsInMidWrite += 1 }
                #expect(texts.contains { $0 == sandbox.read(".claude/CLAUDE.md") })
                try await sandbox.start()
            }
            #expect(killsInMidWrite > 0)
        }
    }
}
