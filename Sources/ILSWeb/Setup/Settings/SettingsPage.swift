import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// The way to all settings, the GitHub token, and what is running.
struct SettingsPage {
    let services: Services

    func show(_ call: Call) async throws -> HTTPResponse {
        let (status, access) = (await services.status(), try await services.setup.gitHub.access())
        return try await SetupFrame("Settings", in: .settings, services: services).page {
            Tag.nav(.class("rows"), .aria("label", "Claude Code")) {
                row("Configuration", "Model, thinking, and the rest of settings.json", "/settings/file")
                row("Instructions", "CLAUDE.md", "/settings/instructions")
                row("Permissions", "What Claude may do without asking", "/settings/permissions")
                row(Phrase.valuesInForce, "Which scope each one comes from", "/settings/in-force")
                row("History", "Every change, with undo", "/changes")
            }
            Tag.nav(.class("rows"), .aria("label", "ILS")) {
                row(ReadyList.title, "A checklist for before you go", "/ready")
                row(Phrase.remoteAccess, "Tailscale, a tunnel or your own proxy", "/remote")
                row("Alerts", "Be told when Claude needs you", "/alerts")
                row("Devices", "Who can use this server", "/devices")
                row(Phrase.trustedFolders, "Where Claude Code and git may run", "/trust")
                row("Keeping sessions", "Beyond Claude Code’s 30 days", "/keeping")
                row(DoctorWording.title, "Check the installation", "/doctor")
            }
            Component.sectionTitle("GitHub", id: "github")
            token(access)
            Component.sectionTitle("About")
            Component.facts(status.aboutFacts)
        }
    }

    func saveToken(_ call: Call) async throws -> Outcome {
        _ = try await services.setup.gitHub.saveToken(call.posted("token"))
        return .reload
    }

    func forgetToken(_ call: Call) async throws -> Outcome {
        _ = try await services.setup.gitHub.saveToken(nil)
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
