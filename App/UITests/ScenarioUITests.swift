import XCTest

/// The app's thirteen main flows against the demo server, with a screenshot of each step. `make ui-test` runs them on
/// a new simulator, in the order of their names: the first pairs the app.
final class ScenarioUITests: XCTestCase {
    @MainActor func test01FirstLaunch() throws {
        let link = try XCTUnwrap(
            ProcessInfo.processInfo.environment["ILS_PAIRING_LINK"], "Start this with make ui-test.")
        let visitor = Visitor(in: self)
        try visitor.see("Pair with your machine")
        visitor.screenshot("s01-onboarding")
        try visitor.type(link + "\n", into: "192.168.1.20:9090")
        try visitor.tap("Pair")
        try visitor.see("Demo (scripted model)")
        visitor.screenshot("s01-connected")
        try visitor.see("MCP Servers")
        visitor.screenshot("s01-dashboard")
    }

    @MainActor func test02TerminalSessions() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Sessions")
        try visitor.see("Demo: start here")
        visitor.screenshot("s02-sessions-list")
        try visitor.tap("Show")
        try visitor.tap("External")
        try visitor.miss("Demo: start here")
        visitor.screenshot("s02-external-badge")
        try visitor.open("A search by a subagent")
        try visitor.see("Only the import of older stations")
        visitor.screenshot("s02-readonly-transcript")
        try visitor.see("This external session is read-only.")
        try visitor.miss(button: "Send")
        visitor.screenshot("s02-no-input")
    }

    @MainActor func test03NewSession() throws {
        let visitor = Visitor(in: self)
        try visitor.tap("New session")
        visitor.screenshot("s03-new-session")
        try visitor.type("From the UI test\n", into: "Name (optional)")
        try visitor.choose("Your default")
        try visitor.choose("Haiku")
        visitor.screenshot("s03-form-filled")
        try visitor.tap("Start")
        try visitor.see("What should Claude do?")
        visitor.screenshot("s03-chat-view")
        try visitor.send("Hello, what can you do?")
        visitor.screenshot("s03-message-sent")
        try visitor.see("the model follows a script")
        visitor.screenshot("s03-streaming")
        try visitor.see("Hit a rate limit")
        try visitor.miss(button: "Stop")
        visitor.screenshot("s03-response-complete")
    }

    @MainActor func test04SeveralProjects() throws {
        let visitor = Visitor(in: self)
        try startSession(in: "shop", as: visitor)
        visitor.screenshot("s04-project-a-chat")
        try visitor.send("Explain this project")
        try visitor.see("It has no tests yet")
        visitor.screenshot("s04-project-a-response")
        try startSession(in: "recipes", as: visitor)
        visitor.screenshot("s04-project-b-chat")
        try visitor.send("What can I try?")
        try visitor.see("Hit a rate limit")
        try visitor.miss("It has no tests yet")
        visitor.screenshot("s04-project-b-response")
    }

    @MainActor func test05Resume() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Sessions")
        try visitor.open("Demo: Markdown and a tool call")
        try visitor.see("It has no tests yet")
        visitor.screenshot("s05-history")
        try visitor.send("What can I try?")
        try visitor.see("Hit a rate limit")
        visitor.screenshot("s05-resumed")
    }

    @MainActor func test06Fork() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Sessions")
        try visitor.open("Demo: start here")
        try visitor.tap("Session actions")
        try visitor.tap("Fork")
        try visitor.see("Fork this session")
        visitor.screenshot("s06-fork-alert")
        try visitor.tap("Create fork")
        try visitor.see("(fork)")
        try visitor.see("Hit a rate limit")
        visitor.screenshot("s06-forked-session")
        try visitor.send("Explain this project")
        try visitor.see("It has no tests yet")
        visitor.screenshot("s06-forked-chat")
    }

    @MainActor func test07MCPServers() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "MCP Servers")
        try visitor.see("demo-server")
        visitor.screenshot("s07-mcp-list")
        try visitor.tap("Add a server")
        visitor.screenshot("s07-mcp-add-form")
        try visitor.type("added-server", into: "Name")
        try visitor.type("true", into: "Command")
        try visitor.tap("Save")
        try visitor.miss(button: "Save")
        try visitor.see("added-server")
        visitor.screenshot("s07-mcp-added")
        try visitor.tap("Actions for", of: "added-server")
        try visitor.tap("Edit")
        try visitor.see("Leave that as it is")
        visitor.screenshot("s07-mcp-edit")
        try visitor.tap("Cancel")
        try visitor.remove("added-server", by: "Delete")
        visitor.screenshot("s07-mcp-deleted")
    }

    @MainActor func test08Settings() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Settings")
        visitor.screenshot("s08-settings")
        try visitor.tap("Edit settings")
        try visitor.choose("Not set here")
        try visitor.choose("Haiku")
        visitor.screenshot("s08-model-change")
        try visitor.tap("Save")
        try visitor.miss(button: "Save")
        visitor.screenshot("s08-saved")
        try visitor.see("Acknowledgements")
        visitor.screenshot("s08-about")
    }

    @MainActor func test09Plugins() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Plugins")
        try visitor.see("greeter")
        visitor.screenshot("s09-plugins-list")
        try visitor.flip("greeter")
        try visitor.see("Undo")
        visitor.screenshot("s09-plugin-disabled")
        try visitor.tap("Browse plugins")
        try visitor.see("test-helper")
        visitor.screenshot("s09-marketplace")
        try visitor.tap("Install", of: "test-helper")
        try visitor.miss(button: "Install test-helper")
        try visitor.go(to: "Plugins")
        try visitor.see("A demo plugin to install")
        visitor.screenshot("s09-installed")
        try visitor.remove("test-helper", by: "Uninstall")
        visitor.screenshot("s09-deleted")
    }

    @MainActor func test10Skills() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Skills")
        try visitor.see("commit-message")
        visitor.screenshot("s10-skills-list")
        try visitor.open("commit-message")
        try visitor.see("Edit SKILL.md")
        visitor.screenshot("s10-skill-detail")
        try visitor.go(to: "Skills")
        try visitor.tap("Search GitHub")
        try visitor.type("changelog\n", into: "Search GitHub")
        try visitor.see("demo/changelog")
        visitor.screenshot("s10-search-results")
        try visitor.choose("Preview")
        try visitor.tap("Install")
        try visitor.see("Edit SKILL.md")
        visitor.screenshot("s10-installed")
        try visitor.go(to: "Skills")
        try visitor.remove("changelog", by: "Uninstall")
        visitor.screenshot("s10-deleted")
    }

    @MainActor func test11Projects() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Projects")
        try visitor.see("weather-api")
        visitor.screenshot("s11-projects-list")
        try visitor.open("weather-api")
        try visitor.see("New session here")
        visitor.screenshot("s11-project-detail")
        try visitor.see("A search by a subagent")
        visitor.screenshot("s11-project-sessions")
        try visitor.tap("New session here")
        try visitor.see("Work in a git worktree")
        visitor.screenshot("s11-new-session-in-project")
    }

    @MainActor func test12Configuration() throws {
        let visitor = Visitor(in: self)
        try visitor.go(to: "Settings")
        try visitor.tap("Edit settings")
        try visitor.see("Valid JSON")
        visitor.screenshot("s12-config-editor")
        try visitor.flip("Extended thinking")
        try visitor.tap("Save")
        try visitor.miss(button: "Save")
        visitor.screenshot("s12-config-saved")
        try visitor.tap("Edit settings")
        try visitor.tap("Project")
        try visitor.choose("No project")
        try visitor.choose("shop")
        try visitor.see("Valid JSON")
        visitor.screenshot("s12-project-config")
    }

    @MainActor func test13Cancel() throws {
        let visitor = Visitor(in: self)
        try startSession(in: "shop", as: visitor)
        try visitor.send("Tell a long story")
        try visitor.see("This scripted story")
        visitor.screenshot("s13-streaming")
        try visitor.tap("Stop")
        visitor.screenshot("s13-cancelled")
        try visitor.miss(button: "Stop")
        try visitor.see("This scripted story")
        try visitor.send("What can I try?")
        try visitor.see("Hit a rate limit")
        visitor.screenshot("s13-recovered")
    }

    @MainActor private func startSession(in project: String, as visitor: Visitor) throws {
        try visitor.go(to: "Projects")
        try visitor.open(project)
        try visitor.tap("New session here")
        try visitor.tap("Start")
        try visitor.see("What should Claude do?")
    }
}
