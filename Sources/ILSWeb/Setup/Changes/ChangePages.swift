import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// The history of the set-up, and one change with its diff.
struct ChangePages {
    let services: Services

    private var history: ConfigHistoryService { services.setup.history }

    func all(_ call: Call) async throws -> HTTPResponse {
        let results = try await Results(for: call) { results in
            let page = try await history.list(results.window)
            results.add(page.items, or: .configHistory, row: \.rowHTML)
            results.offerMore(if: page.hasMore)
        }
        return try await SetupFrame("History", in: .settings, back: "/settings", services: services).page {
            results.html
        }
    }

    func one(_ call: Call) async throws -> HTTPResponse {
        let results = try await Results(for: call) { $0.add("change", details(of: try await history.change(call.id))) }
        return try await SetupFrame("Change", in: .settings, back: "/changes", services: services).page { results.html }
    }

    func undo(_ call: Call) async throws -> Outcome {
        _ = try await history.undo(call.id)
        return .refresh
    }

    private func details(of change: ConfigChange) -> HTML {
        Tag.div(.class("stack")) {
            Component.item(change.summary) {
                change.undoButton
            } details: {
                Tag.code(.class("target")) { change.path }
                Tag.small { change.rowDetail }
            }
            if !change.lines.isEmpty {
                Tag.div(.class("change-diff")) {
                    for line in change.lines {
                        Tag.div(.data("kind", line.kind.rawValue)) {
                            Tag.span { line.sign }
                            Tag.span { line.text }
                        }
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
                Tag.a(.class("item-name"), .href("/changes/\(id)")) {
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
