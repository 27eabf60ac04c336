import HTTPServer
import ILSGate
import ILSMachine
import ILSPresentation
import ILSShared

/// How the machine is doing, and what runs on it.
struct MonitorPage {
    let overviews: OverviewSource
    let monitor: HostMonitor
    let processes: ProcessMonitor

    private static let step = 25

    func show(_ call: Call) async throws -> HTTPResponse {
        let (order, claudeOnly) = (try call.processOrder(), call.text("claude") == "true")
        let limit = try call.number("limit", in: 1...100_000) ?? Self.step
        let link = { (order: HostProcess.Order, claudeOnly: Bool, limit: Int?) in
            address(
                "/host", ["sort": order.rawValue, "claude": claudeOnly ? "true" : nil, "limit": limit.map(String.init)])
                + "#processes"
        }
        async let samples = monitor.recent()
        let page = try await processes.list(
            by: order, claudeOnly: claudeOnly, window: Window(limit: limit))
        let gauges = Region("gauges", HostGauge.all(from: try await samples).map { Fragment($0.id, gauge($0)) })
        let rows = Region("processes", page.items.map { Fragment("\($0.pid)", row($0)) })
        let foot = Region("more") {
            if page.total == 0 { Component.empty(.claudeProcesses) }
            if page.hasMore {
                Tag.a(.class("button"), .href(link(order, claudeOnly, page.total + Self.step))) {
                    "All \(Wording.number(page.total))"
                }
            }
        }
        if call.wantsRegions { return .regions(gauges, rows, foot) }
        return try await Shell(title: "Host", place: .host, overviews: overviews).page {
            Component.hostTabs(isFiles: false)
            Component.polled {
                gauges.html
                Tag.small { HostGauge.explanation }
                Component.sectionTitle("Processes", id: "processes")
                Component.tabs(
                    "Show", [false, true].map { ($0 ? "Claude’s" : "All", link(order, $0, nil), $0 == claudeOnly) })
                Component.tabs(
                    Phrase.sortBy, HostProcess.Order.allCases.map { ($0.label, link($0, claudeOnly, nil), $0 == order) }
                )
                rows.html
                foot.html
            }
        }
    }

    /// SVG, since the content policy allows no inline styles.
    private func gauge(_ gauge: HostGauge) -> HTML {
        Tag.div(.class("gauge \(gauge.tone)"), .role("group"), .aria("label", gauge.title)) {
            Tag.small { gauge.title }
            Tag.strong { gauge.value }
            Tag.svg(
                .attribute("viewBox", "0 0 \(gauge.columns.count * 10) 100"), .attribute("preserveAspectRatio", "none"),
                .aria("hidden", "true")
            ) {
                for column in gauge.columns where column.share != nil {
                    let height = Int(column.height * 100)
                    Tag.rect(
                        .attribute("x", "\(column.id * 10)"), .attribute("y", "\(100 - height)"),
                        .attribute("width", "10"), .attribute("height", "\(height)"))
                }
            }
            Tag.small { gauge.detail }
        }
    }

    private func row(_ process: HostProcess) -> HTML {
        let content = HTML {
            Tag.span(.class("what")) {
                Tag.span(.class("name")) { process.shownName }
                if process.isClaude { Tag.span(.class("badge claude")) { "Claude" } }
                Tag.small { process.details }
            }
            Tag.span(.class("figure")) { process.cpuText }
            Tag.span(.class("figure")) { process.memoryText }
        }
        guard let session = process.sessionId else { return Tag.div(.class("process")) { content } }
        return Tag.a(.class("process"), .href("/sessions/\(session)")) { content }
    }
}

extension Component {
    static func hostTabs(isFiles: Bool) -> HTML {
        tabs("Host", [("Monitor", "/host", !isFiles), ("Files", "/host/files", isFiles)])
    }
}
