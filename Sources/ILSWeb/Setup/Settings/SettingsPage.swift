import HTTPServer
import ILSGate
import ILSPresentation
import ILSServices
import ILSSetup
import ILSShared

/// Links to all settings, the GitHub token, and what is running.
struct SettingsPage {
    let overviews: OverviewSource
    let server: StatusService
    let gitHub: GitHub

    func show(_ call: Call) async throws -> HTTPResponse {
        let (status, access) = (await server.status(), try await gitHub.access())
        return try await SetupFrame("Settings", in: .settings, overviews: overviews).page {
            Tag.nav(.class("rows"), .aria("label", "Claude Code")) {
                row("Configuration", "Model, thinking, and the rest of settings.json", "/settings/file")
                row("Instructions", "CLAUDE.md", "/settings/instructions")
                row("Memory", "Rules, and what Claude has saved", DocumentPages.path(of: .memory))
                row("Subagents", "Helpers with prompts of their own", DocumentPages.path(of: .subagent))
                row("Hooks", "What runs by itself, and when", "/settings/hooks")
                row("Permissions", "What Claude may do without asking", "/settings/permissions")
                row(Phrase.effectiveSettings, "Which scope each one comes from", "/settings/in-force")
                row("Settings history", "Every change, with undo", "/changes")
            }
            Tag.nav(.class("rows"), .aria("label", "ILS")) {
                row(RemoteSetupList.title, "A checklist for before you go", "/ready")
                row(Phrase.remoteAccess, "Tailscale, this network, a tunnel or a proxy", "/remote")
                row("Alerts", "Be told when Claude needs you", "/alerts")
                row("Devices", "Who can use this server", "/devices")
                row(MachinePhrase.title, "One inbox for all of them", "/machines")
                row(Phrase.trustedFolders, "Where Claude Code and git may run", "/trust")
                row("Session retention", "Beyond Claude Code’s 30 days", "/keeping")
                row(DoctorWording.title, "Check the installation", "/doctor")
            }
            Component.sectionTitle("GitHub", id: "github")
            token(access)
            Component.sectionTitle("About")
            Component.facts(status.aboutFacts)
            Component.newTerminalButton(LoginPhrase.claudeTitle, ["logsIn": "true"])
        }
    }

    func saveToken(_ call: Call) async throws -> Outcome {
        _ = try await gitHub.saveToken(call.posted("token"))
        return .reload
    }

    func forgetToken(_ call: Call) async throws -> Outcome {
        _ = try await gitHub.saveToken(nil)
        return .reload
    }

    private func row(_ title: String, _ detail: String, _ address: String) -> HTML {
        Tag.a(.href(address)) {
            Tag.span {
                title
                Tag.small { detail }
            }
            Icon.chevronRight.html
        }
    }

    @HTMLBuilder private func token(_ access: GitHubAccess) -> HTML {
        Tag.p { Component.sentence(access.summary) }
        Tag.form(.class("inline-form"), .post, .action("/settings/token"), .data("acts")) {
            Tag.input(
                .type("password"), .name("token"), .aria("label", Phrase.gitHubTokenTitle), .verbatim,
                .flag("required"),
                .placeholder(access.hasToken ? "Another token" : "Token"))
            Tag.button(.class("button")) { "Save token" }
        }
        Tag.small { Phrase.gitHubToken }
        if access.hasToken, !access.isFromEnvironment {
            Component.action(Phrase.forgetToken, "/settings/token/forget", style: "danger")
        }
    }
}
