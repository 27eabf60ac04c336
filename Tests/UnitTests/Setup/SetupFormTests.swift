import Foundation
import FrontMatter
import ILSHistory
import ILSPresentation
import ILSShared
import Testing

struct SetupFormTests {
    private func draft(_ text: String) -> ConfigDraft {
        ConfigDraft(ConfigText(scope: .user, path: "", text: text, revision: ""))
    }

    @Test func quickSettingsEditTheTextAndLeaveABrokenOneAlone() {
        var settings = draft("{\n  \"z\": 1.50\n}")
        (settings.model, settings.attributes) = ("opus", false)
        #expect(settings.hasUnsavedChanges && !settings.attributes && settings.thinks)
        (settings.model, settings.attributes) = ("", true)
        #expect(!settings.hasUnsavedChanges)

        settings = draft(#"{"includeCoAuthoredBy": false}"#)
        (settings.attributes, settings.thinks) = (true, false)
        #expect(settings.text == #"{"includeCoAuthoredBy": true, "alwaysThinkingEnabled": false}"#)
        settings = draft("{,}")
        settings.model = "opus"
        #expect(settings.text == "{,}" && settings.syntaxProblem?.column == 2)
    }

    @Test func pastedServersComeInEveryUsualShape() {
        let entry = #"{"command": "npx", "args": ["a, b"]}"#
        for text in [#"{"mcpServers": {"x": \#(entry)}}"#, #"{"servers": {"x": \#(entry)}}"#, #""x": \#(entry)"#] {
            #expect(MCPPaste(text).servers.map { [$0.name ?? ""] + ($0.args ?? []) } == [["x", "a, b"]])
        }
        #expect(MCPPaste(entry).servers.map(\.name) == [nil])
        #expect(
            MCPPaste(#"{"x": {"command": "a", "args": "b"}}"#).problem
                == "x: The args must be a list of texts in quotes.")
    }

    @Test func theServerFormNamesWhatIsMissingAndKeepsWhatItCannotShow() {
        var form = MCPForm(MCPDefinition(name: "x", command: "", args: ["", "two\nlines"]))
        #expect(form.problem(projectId: nil) == "The command is missing.")
        (form.command, form.variables) = (" run ", "A")
        #expect(form.problem(projectId: nil) == "Write each variable as `NAME=value`.")
        form.variables = "A=b=c\r\n"
        let definition = form.definition(projectId: nil)
        #expect(definition.env == ["A": "b=c"] && definition.args == ["", "two\nlines"] && definition.command == "run")
    }

    @Test func aCommandLineIsSplitOrRefusedAndAPathKeepsItsSpaces() {
        var form = MCPForm()
        #expect(form.problem(projectId: nil) == "Give the server a name.")
        (form.name, form.command, form.arguments) = ("x", "npx -y  thing", "last one")
        #expect(form.definition(projectId: nil).command == "npx")
        #expect(form.definition(projectId: nil).args == ["-y", "thing", "last one"])
        form.command = "/Applications/My App/run"
        #expect(form.problem(projectId: nil) == nil && form.definition(projectId: nil).command == form.command)
        for line in ["/bin/node --watch x", "npx \"a b\"", "KEY=1 npx thing"] {
            form.command = line
            #expect(form.problem(projectId: nil)?.hasPrefix("The command is only the program") == true)
        }
    }

    @Test func aCommandThatHidesASecretIsNotSplit() {
        let form = MCPForm(MCPDefinition(name: "x", command: "npx thing --token=***"))
        #expect(form.problem(projectId: nil) == nil && form.definition(projectId: nil).command == form.command)
    }

    @Test func onlyTheUsersOwnServersAreCheckedUnaskedAndNotAgainAtOnce() {
        var server = MCPServer(id: "", name: "x", scope: .user)
        #expect(server.isDueForCheck() && !MCPServer(id: "", name: "x", scope: .project).isDueForCheck())
        server.checkedAt = .now
        #expect(!server.isDueForCheck() && server.isDueForCheck(now: .now + 3600))
    }

    @Test func aReadmeIsReducedToItsFirstParagraph() {
        let cases: [(String, String?)] = [
            ("# Shop\n\n[![CI](a)](b)\n\nA **small** [shop](http://x)\r\nin `Go`!\n\nMore.", "A small shop in Go!"),
            ("Shop\n====\n\n```\nmake\n```\n> Sells <b>all</b> if a < b.", "Sells all if a < b."), ("# Only", nil),
        ]
        for (text, expected) in cases { #expect(Readme.firstParagraph(of: text) == expected) }
    }

    @Test func rowsAndChoicesAreWordedForPeople() {
        var session = Session(id: "", projectPath: "/a", createdAt: .now)
        session.model = "claude-haiku-4-5-20251001"
        #expect(session.listDetails.hasSuffix("messages · haiku\u{2011}4\u{2011}5"))
        #expect(["devops", "testing"].map(Wording.category) == ["DevOps", "Testing"])
    }

    @Test func frontMatterKeepsItsDescriptionWhateverStandsBesideIt() {
        let pieces = ["[", "{", "&a ", "*a", "!x ", ": ", "\"", "'", "|", "- ", "\n ", "\t", "é", "\0", "#"]
        for seed in 0..<1000 {
            var random = Seeded(seed)
            let matter = FrontMatter(of: "---\ndescription: kept\nother: \(random.text(from: pieces))\n---\nBody")
            #expect(matter.fields["description"] == "kept" && matter.body == "Body", "seed \(seed)")
        }
        #expect(FrontMatter(of: "---\na: 1\nb:\u{A0}2\n---").fields == ["a": "1", "b": "2"])
        #expect(FrontMatter(of: "---\nmetadata:\n  version: 1.10\n---").fields == ["metadata.version": "1.10"])
    }
}
