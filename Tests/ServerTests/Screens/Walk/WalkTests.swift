import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// No dead ends: every place in the app is reached, and loads from the real server.
struct WalkTests {
    @Test func everyLinkInTheManualAndEveryScreenLeadsToContent() async throws {
        try await Phone.runWithGitHub { phone, gitHub in
            let (sample, workspace) = (try await Sample(on: phone.box, gitHub), try phone.workspace)
            var walk = Walk(phone: phone, workspace: workspace)
            for link in try sample.linksInTheManual() {
                workspace.navigation = Navigation()
                let parsed = try #require(DeepLink(link), "\(link)")
                walk.note(parsed)
                workspace.navigation.follow(parsed)
                try await walk.loadWhatIsShowing()
            }
            for screen in sample.screensWithoutALink { try await walk.load(screen) }
            for sheet in sample.sheetsWithoutALink { try await walk.load(sheet) }

            let places = try [
                "Navigation/DeepLink", "Navigation/Navigation", "Navigation/SetupScreen", "Host/HostScreen",
            ].flatMap(cases)
            let missed = places.filter { !walk.visited.contains($0) }
            #expect(places.count > 40 && missed.isEmpty, "Nothing leads to \(missed)")
        }
    }

    /// As `Type.case`. They are read from the source, since an enum with values cannot list its cases.
    private func cases(in file: String) throws -> [String] {
        let source = try String(contentsOfFile: "\(Sandbox.root)/Sources/ILSScreens/\(file).swift", encoding: .utf8)
        var type = ""
        return source.split(separator: "\n").compactMap { line in
            if let declared = line.firstMatch(of: /enum (\w+):/) { type = String(declared.1) }
            return line.prefixMatch(of: /\s+case (\w+)/).map { "\(type).\($0.1)" }
        }
    }
}

/// One of everything on the server.
private struct Sample {
    private let values: [String: String]
    let screensWithoutALink: [Navigation.Screen]
    let sheetsWithoutALink: [Navigation.Sheet]

    init(on box: Sandbox, _ gitHub: GitHubMock) async throws {
        try await gitHub.publish("acme/zebra", ["zebra/SKILL.md": "Stripes"])
        let (_, exit) = try await box.command("/usr/bin/git", ["init"], in: box.project).run(timeout: .seconds(10))
        try #require(exit.status == 0)
        try box.write("Notes", to: "app/notes.txt")
        let projectID = try await box.projectID()
        let chat = try await box.newSession()
        for try await _ in box.client.chat("Hi", in: chat.id) {}
        let prompt = try #require(await box.client.lastMessages(in: chat.id).items.first).id

        let external = try HandMadeSession(in: box)
        let picture = try external.user(
            .array([["type": "image", "source": ["media_type": "image/png", "data": "AQID"]]]))
        try external.call("Task", id: "call", ["prompt": "Zebra"])
        let output = try external.result(of: "call", "Done", ["toolUseResult": ["agentId": "a"]])
        try external.subagent(in: box, file: "%/subagents/agent-a").prompt("Zebra")
        try await box.listed(3)

        try await box.client.createSkill(name: "notes", content: "Notes")
        var form = MCPForm()
        (form.name, form.command) = ("tools", "true")
        let server = try await box.client.addMCPServer(form.definition(projectId: nil))
        let schedule = try await box.client.createSchedule(
            ScheduleRequest(prompt: "Hi", path: box.project, cron: "@yearly"))
        values = [
            "SESSION": external.id, "MESSAGE": picture, "SUBAGENT": "call", "PROJECT": projectID, "TEXT": "zebra",
            "SKILL": "notes", "OWNER/NAME": "acme/zebra", "PATH": "zebra", "SCOPE": "user", "FOLDER": box.project,
            "FILE": box.project + "/notes.txt", "CHANGE": try await box.latestChange().id, "ADDRESS": "host",
        ]
        sheetsWithoutALink = [
            .released(command: "claude"), .export(sessionID: external.id, format: .markdown), .mcpServer(server),
            .picture(BlockAddress(sessionId: external.id, messageId: picture, block: 0)),
            .wholeOutput(BlockAddress(sessionId: external.id, messageId: output, block: 0)),
            .newSubagent, .hook(nil, scope: .user, events: []), .mcpLogin(server), .claudeLogin,
            .selectableText("A reply"), .schedule(schedule),
            .undo(.rewind(RewindRequest(messageId: prompt)), sessionID: chat.id),
            .projectCommands(projectID: projectID), .context(sessionID: chat.id), .sideQuestion(sessionID: chat.id),
            .editor(.document(path: "\(box.project)/notes.txt")),
        ]
        let task = try await box.client.runShell("true", in: chat.id)
        screensWithoutALink =
            Library.all.map { .licence($0) } + [
                .tasks(sessionID: chat.id), .task(task.id, sessionID: chat.id), .find(sessionID: chat.id),
                .preview(PreviewRequest(port: 1), sessionID: chat.id), .matches(text: "zebra", SearchForm()),
            ]
    }

    func linksInTheManual() throws -> [URL] {
        let manual = try String(contentsOfFile: "\(Sandbox.root)/docs/iphone.md", encoding: .utf8)
        return try manual.matches(of: /`(ils:\/\/[^`]+)`/).map { link in
            try #require(
                URL(string: String(link.1).replacing(/OWNER\/NAME|[A-Z]{4,}/) { values[String($0.0)] ?? String($0.0) }))
        }
    }
}
