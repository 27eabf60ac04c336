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
            testForm(results: [])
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
        .show(testForm(results: RemoteSetupList.results(of: try await alerts.test())))
    }

    private func card(_ item: RemoteSetupList.Item, _ facts: Readiness, _ call: Call) -> HTML {
        let outside = facts.remote.addresses.filter(\.worksFromOutside)
        // Each address has its own cookie, so one that this browser has never paired at is of no use to it.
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
        case .alerts: link("/alerts")
        case .hook: item.isDone ? link("/alerts#hook") : Component.action(item.action, "/ready/hook", style: style)
        case .awake: Component.action(item.action, "/ready/awake?on=\(!facts.keepAwake.isOn)", style: style)
        }
    }

    private func testForm(results: [StateLabel]) -> HTML {
        Tag.form(.class("test-alert"), .post, .action("/ready/test"), .data("acts")) {
            Tag.button(.class("button")) { RemoteSetupList.testTitle }
            for result in results { Component.banner(result.text, tone: result.tone) }
            Tag.small { RemoteSetupList.testAdvice }
        }
    }
}
