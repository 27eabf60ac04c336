import Foundation
import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// Tokens and cost, as figures and bars.
struct UsagePage {
    let overviews: OverviewSource
    let usage: UsageService

    func show(_ call: Call) async throws -> HTTPResponse {
        let grouping = UsageGrouping.choices.first { $0.rawValue == call.text("by") } ?? .day
        let period = call.text("period").flatMap(UsagePeriod.init) ?? .month
        let zone = call.timeZone
        let report = try await usage.report(by: grouping, from: period.start(in: zone), to: nil, in: zone)
        let chart = UsageChart(report, by: grouping, period: period, in: zone)
        let link = { (by: UsageGrouping, period: UsagePeriod) in
            address("/usage", ["by": by.rawValue, "period": period.rawValue])
        }
        let view = LiveView(showsPlanLimits: true, zone: zone.identifier)
        let shell = try await Shell(title: "Usage", place: .usage, view: view, overviews: overviews)
        return shell.page {
            shell.overview.extraHTML
            Component.tabs("Period", UsagePeriod.allCases.map { ($0.label, link(grouping, $0), $0 == period) })
            if chart.rows.isEmpty {
                Component.empty(.usage)
            } else {
                figures(chart.figures)
                Component.caution(chart.warning)
                Component.tabs(
                    Phrase.groupBy, UsageGrouping.choices.map { ($0.label, link($0, period), $0 == grouping) })
                if let caption = chart.columnsCaption { columns(chart.columns, caption: caption) }
                Tag.div(.class("bars")) { for bar in chart.rows { row(bar) } }
                Tag.small { chart.explanation }
            }
        }
    }

    private func figures(_ figures: [UsageChart.Figure]) -> HTML {
        Tag.dl(.class("figures")) {
            for figure in figures {
                Tag.div {
                    Tag.dt { figure.label }
                    Tag.dd { figure.value }
                }
            }
        }
    }

    /// SVG, since the content policy allows no inline styles. The rows below say the same in words.
    private func columns(_ bars: [UsageChart.Bar], caption: String) -> HTML {
        Tag.div(.class("chart")) {
            Tag.small { caption }
            Tag.svg(
                .attribute("viewBox", "0 0 \(bars.count * 10) 100"), .attribute("preserveAspectRatio", "none"),
                .role("img"),
                .aria("label", "Tokens a day")
            ) {
                for (index, bar) in bars.enumerated() where bar.tokens > 0 {
                    let height = max(1, Int(bar.share * 100))
                    Tag.rect(
                        .attribute("x", "\(index * 10 + 1)"), .attribute("y", "\(100 - height)"),
                        .attribute("width", "8"),
                        .attribute("height", "\(height)")
                    ) { Tag.title { "\(bar.label): \(bar.amount)" } }
                }
            }
            Tag.div(.class("axis")) { for bar in bars.prefix(1) + bars.suffix(1) { Tag.small { bar.label } } }
        }
    }

    private func row(_ bar: UsageChart.Bar) -> HTML {
        Tag.div(.attribute("title", bar.id)) {
            if let id = bar.sessionID {
                Tag.a(.class("title"), .href("/sessions/\(id)")) { bar.label }
            } else {
                Tag.span(.class("title")) { bar.label }
            }
            Tag.small { bar.amount }
            Tag.progress(.value("\(Int(bar.share * 1000))"), .attribute("max", "1000"), .aria("hidden", "true"))
        }
    }
}
