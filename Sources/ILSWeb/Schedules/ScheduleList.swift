import Foundation
import ILSPresentation
import ILSShared

/// Schedules as cards, and as lines above a chat's composer.
enum ScheduleList {
    static func region(_ schedules: [Schedule], in zone: TimeZone) -> Region {
        guard !schedules.isEmpty else { return Region("list") { Component.empty(.schedules) } }
        return Region("list", schedules.map { Fragment($0.id, card(of: $0, in: zone)) })
    }

    /// The wait for a usage limit is left out, since the timeline shows it.
    static func chatRegion(_ schedules: [Schedule], in zone: TimeZone) -> Region {
        let shown = schedules.filter { $0.isAfterLimit != true }
        guard let first = shown.first else { return Region("scheduled", []) }
        return Region("scheduled") {
            Tag.a(.class("scheduled"), .href("/schedules")) {
                Icon.clock.html
                Tag.span(.class("title")) { first.line(in: zone) }
                if shown.count > 1 { Component.badge("+\(shown.count - 1)") }
            }
        }
    }

    private static func card(of schedule: Schedule, in zone: TimeZone) -> HTML {
        let page = "/schedules/\(schedule.id)"
        return Component.item(schedule.title) {
            if let badge = schedule.badge { Component.badge(badge) }
        } details: {
            Tag.p { Component.sentence(schedule.timing(in: zone)) }
            Tag.small {
                if let id = schedule.sessionId {
                    Tag.a(.href("/sessions/\(id)")) { schedule.place }
                } else {
                    schedule.place
                }
            }
            if let run = schedule.lastRun, let label = schedule.lastRunLabel() {
                Tag.small { Tag.a(.href("/sessions/\(run.sessionId)")) { label } }
            }
            Component.caution(schedule.problem)
            Tag.div(.class("button-row")) {
                if schedule.isEditable { Tag.a(.class("button"), .href(page)) { "Edit" } }
                if let label = schedule.pauseLabel { Component.postButton(label, to: "\(page)/\(label.lowercased())") }
                Component.postButton(
                    schedule.removalLabel, to: "\(page)/delete", style: "danger", confirmation: schedule.removalQuestion
                )
            }
        }
    }
}
