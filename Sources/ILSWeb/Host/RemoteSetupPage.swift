import HTTPServer
import ILSAlerts
import ILSGate
import ILSMachine
import ILSPresentation
import ILSServices
import ILSSetup
import ILSShared

/// The checklist for setting up remote use.
struct RemoteSetupPage {
    let overviews: OverviewSource
    let server: StatusService
    let alerts: AlertService
    let hook: HookService
    let keepAwake: KeepAwakeService

    private static let pairOutside = "A browser pairs anew at each address. Pair your phone there before you leave."

    func show(_ call: Call) async throws -> HTTPResponse {
        let facts = try await server.readiness()
        let list = RemoteSetupList(facts)
        let headline = Fragment("headline", Tag.div(.class("hero")) { Tag.h2 { list.headline } })
        let items = Region("results", [headline] + list.items.map { Fragment($0.id.rawValue, card($0, facts, call)) })
        if call.wantsRegions { return .regions(items) }
        return try await SetupFrame(RemoteSetupList.title, in: .ready, overviews: overviews).page {
            Component.polled { items.html }
            testForm(outcomes: nil)
        }
    }

    func installHook(_ call: Call) async throws -> Outcome {
        _ = try await hook.install()
        return .refresh
    }

    func switchKeepAwake(_ call: Call) async throws -> Outcome {
        _ = try await keepAwake.set(isOn: call.text("on") == "true")
        return .refresh
    }

    func sendTest(_ call: Call) async throws -> Outcome {
        guard call.posted("confirms").isEmpty else {
            _ = try await alerts.confirm(.webhook, by: call.pairedDevice())
            return .reload
        }
        return .show(testForm(outcomes: try await alerts.test()))
    }

    private func card(_ item: RemoteSetupList.Item, _ facts: Readiness, _ call: Call) -> HTML {
        let outside = facts.remote.addresses.filter(\.worksFromOutside)
        // A browser is paired for one address, so one that this browser has never paired at is of no use to it.
        let isElsewhere = item.id == .reach && item.isDone && !outside.contains { call.arrival.isThrough($0.url) }
        return Component.item(item.title) {
            Component.badge(item.state)
        } details: {
            Tag.p(.class("note")) { Component.sentence(item.detail) }
            Component.caution(item.caution)
            Component.caution(isElsewhere ? Self.pairOutside : nil)
            Tag.div(.class("button-row")) { button(for: item, facts) }
        }
    }

    private func button(for item: RemoteSetupList.Item, _ facts: Readiness) -> HTML {
        let isNext = RemoteSetupList(facts).items.first { !$0.isDone } == item
        let style = isNext && !(item.id == .awake && facts.keepAwake.isOn) ? "primary" : ""
        let link = { (address: String) in Tag.a(.class("button \(style)"), .href(address)) { item.action } }
        return switch item.id {
        case .reach: link("/remote")
        case .alerts: link(item.isDone || facts.alertsOn ? "/alerts" : "/welcome")
        case .permissions: link("/doctor")
        case .hook: item.isDone ? link("/alerts#hook") : Component.action(item.action, "/ready/hook", style: style)
        case .awake: Component.action(item.action, "/ready/awake?on=\(!facts.keepAwake.isOn)", style: style)
        }
    }

    private func testForm(outcomes: [AlertOutcome]?) -> HTML {
        Tag.form(.class("test-alert"), .post, .action("/ready/test"), .data("acts")) {
            Tag.button(.class("button")) { RemoteSetupList.testTitle }
            for result in outcomes.map(RemoteSetupList.results) ?? [] {
                Component.banner(result.text, tone: result.tone)
            }
            AlertsPage.confirmation(of: outcomes ?? [])
            Tag.small { RemoteSetupList.testAdvice }
        }
    }
}
