import Foundation
import ILSKit
import ILSShared
import Testing

/// Changes that are refused because they would cost the user something.
struct RefusedChangeTests {
    private let settings = ".claude/settings.json"

    @Test func anUndoNeverMixesSettingsThatTheCLIWouldIgnore() async throws {
        try await Sandbox.run { sandbox in
            let line = #""statusLine": {"type": "command", "command": "date""#
            try await sandbox.client.saveConfig("{\(line)}}", revision: nil)
            let added = try await sandbox.latestChange()
            let later = #"{\#(line), "padding": 1}}"#
            try await sandbox.client.saveConfig(later, revision: nil)
            let error = try await refusal { try await sandbox.client.undoConfigChange(added.id) }
            #expect(error.reason.contains("Undo the later changes") && sandbox.read(settings) == later)
        }
    }

    @Test func anUndoDeletesNothingBehindALink() async throws {
        try await Sandbox.run { sandbox in
            _ = try await sandbox.client.configHistory()
            try sandbox.write("Mine", to: "dotfiles/AGENTS.md")
            try sandbox.write("{}", to: ".claude/unrelated.json")
            #expect(symlink("../dotfiles/AGENTS.md", "\(sandbox.home)/.claude/CLAUDE.md") == 0)
            #expect(try await refusal { try await sandbox.undoLatestChange() }.reason.contains("is a link"))
            #expect(sandbox.read("dotfiles/AGENTS.md") == "Mine")
        }
    }

    @Test func undoingAnEditLeavesRoomForTheDeletedSkill() async throws {
        try await Sandbox.run { sandbox in
            let client = sandbox.client
            try await client.createSkill(name: "tidy", content: "One")
            try await client.updateSkill("tidy", content: "Two")
            let edit = try await sandbox.latestChange()
            try await client.deleteSkill("tidy")
            #expect(try await refusal { try await client.undoConfigChange(edit.id) }.reason.contains("Undo that first"))
            try await sandbox.undoLatestChange()
            try await client.undoConfigChange(edit.id)
            #expect(try await client.skill("tidy").content == "One")
        }
    }

    @Test func aFileInAnotherEncodingKeepsItsCharacters() async throws {
        try await Sandbox.run { sandbox in
            let (file, latin) = (URL(filePath: "\(sandbox.home)/.claude/CLAUDE.md"), Data("Caf".utf8) + [0xE9])
            try sandbox.write("", to: ".claude/CLAUDE.md")
            try latin.write(to: file)
            let opened = try await sandbox.client.instructions()
            let error = try await refusal {
                try await sandbox.client.saveInstructions(opened.text + "!", revision: opened.revision)
            }
            #expect(try error.reason.contains("not UTF-8") && Data(contentsOf: file) == latin)
            try await sandbox.client.saveInstructions("Café!", revision: opened.revision)
            #expect(sandbox.read(".claude/CLAUDE.md") == "Café!")
        }
    }

    @Test func aServerIsNotSwitchedOffInAFileThatTheCLIIgnores() async throws {
        try await Sandbox.run { sandbox in
            try await sandbox.client.addMCPServer(MCPDefinition(name: "tools", command: "true"))
            try sandbox.write(#"{"model": 3}"#, to: settings)
            let error = try await refusal { try await sandbox.client.call(Routes.disableMCPServer, id: "tools") }
            #expect(error.reason.contains("Fix it first") && sandbox.read(settings) == #"{"model": 3}"#)
        }
    }
}
