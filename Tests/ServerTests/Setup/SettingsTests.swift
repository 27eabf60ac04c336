import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct SettingsTests {
    private let file = ".claude/settings.json"

    @Test func aQuickSettingChangesOneValueOfALinkedWindowsFileAndUndoesToTheByte() async throws {
        try await Sandbox.run { sandbox in
            let text =
                "\u{FEFF}{\r\n\t\"z\": 1.50,\r\n\t\"model\": \"opus\",\r\n\t\"env\": {\"MY_TOKEN\": \"hush\"}\r\n}"
            try sandbox.write(text, to: "dotfiles/settings.json", mode: 0o640)
            try Files.makePrivateFolder("\(sandbox.home)/.claude")
            symlink("../dotfiles/settings.json", "\(sandbox.home)/\(file)")
            let target = "\(sandbox.home)/dotfiles/settings.json"

            var draft = ConfigDraft(try await sandbox.client.config())
            #expect(draft.text.contains(#""MY_TOKEN": "***""#) && !"\(draft.saved)".contains("hush"))
            draft.model = "sonnet"
            try await sandbox.client.saveConfig(draft.text, revision: draft.saved.revision)
            #expect(try Files.bytes(of: target) == Array(text.replacing("opus", with: "sonnet").utf8))
            #expect(try FileManager.default.attributesOfItem(atPath: target)[.posixPermissions] as? Int == 0o640)
            #expect(try await sandbox.loadedSettings()["model"] == "sonnet")

            let change = try await sandbox.latestChange()
            #expect(change.lines.filter { $0.kind == .added }.map(\.text) == ["\t\"model\": \"sonnet\","])
            #expect(change.diff?.contains("hush") == false)
            try await sandbox.client.undoConfigChange(change.id)
            #expect(try Files.bytes(of: target) == Array(text.utf8))
            #expect(try await refusal { try await sandbox.client.undoConfigChange(change.id) }.code == .conflict)
        }
    }

    @Test func settingsSentAsAnObjectKeepTheFilesOrderAndNumbers() async throws {
        try await Sandbox.run { sandbox in
            try sandbox.write(#"{"z": 1.50, "gone": 1, "env": {"A_KEY": "hush"}}"#, to: file)
            var update = ConfigUpdate(text: nil)
            update.content = ["env": ["A_KEY": "***"], "model": "opus", "z": .number(1.5)]
            #expect(try await sandbox.client.call(Routes.saveConfig, body: update).content == update.content)
            #expect(sandbox.read(file) == #"{"z": 1.50, "env": {"A_KEY": "hush"}, "model": "opus"}"#)
        }
    }

    @Test func anOutsideChangeIsAConflictAndOutlivesTheUndoOfAnEarlierOne() async throws {
        try await Sandbox.run { sandbox in
            let saved = try await sandbox.client.saveConfig(#"{"model": "opus"}"#, revision: nil)
            let own = try await sandbox.latestChange()
            try await sandbox.stop()
            try sandbox.write(#"{"model": "opus", "language": "fr"}"#, to: file)
            try await sandbox.start()
            let stale = try await refusal { try await sandbox.client.saveConfig("{}", revision: saved.revision) }
            #expect(stale.code == .conflict)
            #expect(try await sandbox.client.configHistory().items.map(\.isOutside) == [true, false])
            try await sandbox.client.undoConfigChange(own.id)
            #expect(sandbox.read(file) == #"{"language": "fr"}"#)
        }
    }

    @Test func aBrokenFileIsReportedAndLeftAloneUntilItIsMended() async throws {
        try await Sandbox.run { sandbox in
            try await sandbox.client.createSkill(name: "tidy", content: "Tidy up.")
            let broken = "{\n  \"env\": {\"API_KEY\": \"hush\"},\n  \"model\": \"opus\",\n}"
            try sandbox.write(broken, to: file)
            let config = try await sandbox.client.config()
            #expect(config.errors == ["Line 3, column 18: JSON allows no comma before }."])
            #expect(!config.isValid && !config.text.contains("hush"))
            let toggle = try await refusal { try await sandbox.client.setSkill("tidy", enabled: false) }
            #expect(toggle.reason.contains("Line 3, column 18"))
            #expect(try await refusal { try await sandbox.client.saveConfig("{}", revision: nil) }.code == .conflict)
            #expect(sandbox.read(file) == broken)
            try await sandbox.client.saveConfig(config.text.replacing(",\n}", with: "\n}"), revision: config.revision)
            #expect(try sandbox.json(file) == ["env": ["API_KEY": "hush"], "model": "opus"])
        }
    }

    @Test func validationAgreesWithTheCLIAboutWhatVoidsAFile() async throws {
        try await Sandbox.run { sandbox in
            let members = [
                #""permissions": []"#, #""permissions": {"allow": "x"}"#, #""permissions": {"defaultMode": "x"}"#,
                #""permissions": {"defaultMode": "manual"}"#, #""model": null"#, #""attribution": false"#,
                #""attribution": {"commit": 1}"#, #""cleanupPeriodDays": 0"#, #""cleanupPeriodDays": 1.5"#,
                #""enabledPlugins": {"a@b": "x"}"#, #""env": {"A": 1}"#, #""unheardOf": [1]"#,
                #""fallbackModel": "opus""#, #""sandbox": {"enabled": "yes"}"#,
                #""statusLine": {"command": "x"}"#,
                #""statusLine": {"type": "command", "command": "x", "padding": "1"}"#,
                #""fileSuggestion": {}"#, #""permissions": {"additionalDirectories": [1]}"#,
                #""permissions": {"allow": [1]}"#, #""availableModels": [1]"#,
            ]
            for member in members {
                let text = #"{"language": "fr", \#(member)}"#
                try sandbox.write(text, to: file)
                let isUsed = try await sandbox.loadedSettings()["language"] == "fr"
                // The CLI drops only the one rule, which is reported too.
                let isValid = isUsed && !member.contains(#""allow": [1]"#)
                #expect(try await sandbox.client.validateConfig(text).isValid == isValid, "\(member)")
            }
            let error = try await refusal { try await sandbox.client.saveConfig("{\n \"model\": 3}", revision: nil) }
            #expect(error.code == .validation && error.reason.contains("Line 2, column 11: model"), "\(error)")
        }
    }

    @Test func valuesInForceNameTheirScopeAndARuleCanBeTakenBack() async throws {
        try await Sandbox.run { sandbox in
            let (client, project) = (sandbox.client, try await sandbox.projectID())
            try await client.saveConfig(#"{"model": "opus", "language": "fr"}"#, revision: nil)
            let local = #"{"model": "haiku", "permissions": {"allow": ["Bash(ls)", "Read"]}}"#
            try await client.saveConfig(local, revision: nil, scope: .local, projectId: project)
            let settings = try await client.effectiveSettings(projectId: project)
            #expect(
                settings.values.map { "\($0.key) \($0.valueText) \($0.originText)" } == [
                    "language fr User", "model haiku Local · overrides User",
                ])
            try await client.removePermissionRule(settings.rules[0].id, projectId: project)
            let loaded = try await sandbox.loadedSettings()
            #expect(loaded["model"] == "haiku" && loaded["permissions"]?["allow"] == .array(["Read"]))
            #expect(try await refusal { try await client.config(scope: .project) }.code == .validation)

            try await client.saveInstructions(
                "Speak like a pirate.", revision: nil, scope: .project, projectId: project)
            _ = try await sandbox.claudeInit()
            #expect(try await sandbox.model.lastContext().contains("Speak like a pirate."))
            try await sandbox.undoLatestChange()
            #expect(sandbox.read("app/CLAUDE.md") == nil)
        }
    }

}
