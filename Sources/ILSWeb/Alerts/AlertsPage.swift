import HTTPServer
import ILSAlerts
import ILSGate
import ILSPresentation
import ILSSetup
import ILSShared

/// Where alerts go, which are sent, and the switch of the hook.
struct AlertsPage {
    let overviews: OverviewSource
    let alerts: AlertService
    let hookService: HookService

    func show(_ call: Call) async throws -> HTTPResponse {
        let settings = try await alerts.settings()
        let isSubscribed = try await alerts.push.isSubscribed(call.device)
        let hookStatus = await hookService.status()
        return try await SetupFrame("Alerts", in: .settings, back: "/settings", overviews: overviews).page {
            Tag.p(.class("hint")) { AlertWording.introduction }
            push(settings, isSubscribed: isSubscribed)
            Self.test(outcomes: nil)
            hook(hookStatus)
            choices(settings.choices)
            webhook(settings.webhook)
            nativePush(settings.apns)
        }
    }

    /// `outcomes` is nil before the first test.
    static func test(outcomes: [AlertOutcome]?, isConfirmed: Bool = false) -> HTML {
        Tag.form(.class("stack"), .post, .action("/alerts/test"), .data("acts")) {
            Tag.button(.class("button")) { RemoteSetupList.testTitle }
            if outcomes?.isEmpty == true { Component.banner(AlertWording.noChannel, tone: .warning) }
            for outcome in outcomes ?? [] { Component.banner(outcome.sentence, tone: outcome.tone) }
            confirmation(of: outcomes ?? [])
            if isConfirmed { Component.banner(AlertWording.confirmed, tone: .active) }
        }
    }

    /// Goes into a form that sends a test. Its button sends that form with `confirms`.
    @HTMLBuilder static func confirmation(of outcomes: [AlertOutcome]) -> HTML {
        if outcomes.contains(where: \.needsConfirming) {
            Component.banner(AlertWording.didItArrive, tone: .neutral) {
                Tag.button(.class("button"), .name("confirms"), .value("webhook")) { AlertWording.itArrived }
            }
        }
    }

    /// Only the browser knows whether it supports push, so the script sets this section's final state.
    private func push(_ settings: AlertSettings, isSubscribed: Bool) -> HTML {
        Tag.div(.class("stack"), .data("alerts", isSubscribed ? "subscribed" : "")) {
            Tag.div(.class("rows")) {
                Tag.div {
                    Tag.span { "Alerts in this browser" }
                    Tag.button(
                        .class("switch"), .role("switch"), .aria("checked", "false"),
                        .aria("label", "Alerts in this browser"),
                        .flag("disabled"))
                }
            }
            Tag.p(.class("banner warning"), .role("status"), .data("obstacle"), .flag("hidden"))
            if let summary = settings.pushSummary { Tag.small { summary } }
        }
    }

    private func hook(_ status: HookStatus) -> HTML {
        Tag.div(.class("stack"), .id("hook")) {
            Component.sectionTitle("External sessions")
            Tag.div(.class("rows")) { row(AlertWording.hook, isOn: status.isInstalled, "/alerts/hook") }
            if let problem = status.problem {
                Component.banner(problem, tone: .warning) {
                    if status.needsRepair { Component.action("Repair", "/alerts/hook/repair") }
                }
            }
            Tag.small { Component.sentence(AlertWording.hookHint) }
        }
    }

    @HTMLBuilder private func choices(_ choices: AlertChoices) -> HTML {
        Component.sectionTitle("What to send")
        Tag.div(.class("rows")) {
            row(AlertWording.finishedTurns, isOn: choices.finishedTurns == true, "/alerts/finished-turns")
            row(AlertWording.terminalTurns, isOn: choices.terminalTurns == true, "/alerts/terminal-turns")
        }
        Tag.small { AlertWording.choicesHint }
    }

    @HTMLBuilder private func webhook(_ saved: Webhook?) -> HTML {
        Component.sectionTitle("ntfy or webhook")
        Tag.form(.class("stack"), .post, .action("/alerts/webhook"), .data("acts")) {
            Component.field("Address", hint: AlertWording.webhookHint) {
                Tag.input(
                    .name("address"), .value(saved?.address ?? ""), .placeholder(AlertWording.webhookExample),
                    .attribute("inputmode", "url"), .flag("required"), .verbatim)
            }
            Component.field("Service") {
                Tag.select(.name("format")) {
                    for format in AlertWording.formats {
                        Tag.option(.value(format.rawValue), .flag("selected", format == saved?.format)) { format.label }
                    }
                }
            }
            Component.choice(
                AlertWording.details, hint: AlertWording.detailsHint, name: "details",
                isOn: saved?.includesDetails == true)
            Component.field(AlertWording.opens, hint: AlertWording.opensHint) {
                Component.select(
                    "opens", Webhook.Target.allCases.map { Choice(id: $0.rawValue, label: $0.label) },
                    chosen: (saved?.opens ?? .browser).rawValue)
            }
            Tag.div(.data("problem-slot"))
            Tag.button(.class("button primary")) { "Save" }
        }
        if saved != nil { Component.action(Phrase.removeAddress, "/alerts/webhook/remove", style: "danger") }
    }

    @HTMLBuilder private func nativePush(_ status: APNsStatus?) -> HTML {
        Component.sectionTitle(AlertWording.nativePush)
        if let status {
            Tag.p { status.summary }
            if let problem = status.problem { Component.banner(problem, tone: .warning) }
            Component.action(AlertWording.removeKey, "/alerts/apns/remove", style: "danger")
        } else {
            Tag.form(.class("stack"), .post, .action("/alerts/apns"), .data("acts")) {
                Tag.small { AlertWording.nativePushHint }
                Component.field(AlertWording.keyFile) { Tag.textarea(.name("key"), .flag("required"), .verbatim) }
                Component.field(AlertWording.keyID) { Tag.input(.name("keyId"), .flag("required"), .verbatim) }
                Component.field(AlertWording.teamID) { Tag.input(.name("teamId"), .flag("required"), .verbatim) }
                Tag.div(.data("problem-slot"))
                Tag.button(.class("button")) { AlertWording.useKey }
            }
        }
    }

    private func row(_ label: String, isOn: Bool, _ address: String) -> HTML {
        Tag.div {
            Tag.span { label }
            Component.toggle(label, isOn: isOn, address)
        }
    }
}
