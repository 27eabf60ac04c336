import HTTPServer
import ILSGate
import ILSPresentation
import ILSSetup
import ILSShared

/// The settings history, and one change with its diff.
struct SettingsHistoryPages {
    let overviews: OverviewSource
    let history: ConfigHistoryService

    func all(_ call: Call) async throws -> HTTPResponse {
        let results = try await Results(for: call) { results in
            let page = try await history.list(results.window)
            results.add(page.items, or: .configHistory, row: \.rowHTML)
            results.offerMore(if: page.hasMore)
        }
        return try await SetupFrame("Settings history", in: .settings, back: "/settings", overviews: overviews).page {
            results.html
        }
    }

    func one(_ call: Call) async throws -> HTTPResponse {
        let results = try await Results(for: call) {
            $0.add("change", details(of: try await history.change(call.id, revealing: call.reveals), for: call))
        }
        return try await SetupFrame("Settings edit", in: .settings, back: "/changes", overviews: overviews).page {
            results.html
        }
    }

    func undo(_ call: Call) async throws -> Outcome {
        let seen = call.text("revision")
        if let now = try await history.change(call.id).revision, now != seen { return .go(to: "/changes/\(call.id)") }
        _ = try await history.undo(call.id, overwriting: seen)
        return .refresh
    }

    private func details(of change: ConfigChange, for call: Call) -> HTML {
        Tag.div(.class("stack")) {
            Component.item(change.summary) {
                if change.overwrites == nil { change.undoButton }
            } details: {
                Tag.code(.class("target")) { change.path }
                Tag.small { change.rowDetail }
            }
            if change.hasMaskedSecrets || call.reveals {
                Component.secretsLink(path: call.request.path, query: call.request.query)
            }
            if let revision = change.revision {
                Component.banner(Phrase.undoOverwrites, tone: .warning)
                diff(change.overwrittenLines)
                Component.action(Phrase.undoAnyway, "/changes/\(change.id)/undo?revision=\(revision)", style: "danger")
                Component.sectionTitle("The change itself")
            }
            diff(change.lines)
        }
    }

    @HTMLBuilder private func diff(_ lines: [DiffLine]) -> HTML {
        if !lines.isEmpty {
            Tag.div(.class("change-diff")) {
                for line in lines {
                    Tag.div(.data("kind", line.kind.rawValue)) {
                        Tag.span { line.sign }
                        Tag.span { line.text }
                    }
                }
            }
        }
    }
}

extension ConfigChange {
    var rowHTML: HTML {
        Tag.div(.class("item change")) {
            Tag.div(.class("item-head")) {
                Tag.a(.class("item-name"), .href(area == .devices ? "/devices" : "/changes/\(id)")) {
                    summary
                    Tag.small { rowDetail }
                }
                undoButton
            }
        }
    }

    var undoButton: HTML {
        canUndo ? Component.action("Undo", "/changes/\(id)/undo", name: "Undo: \(summary)") : .empty
    }
}
