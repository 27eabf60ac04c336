import Foundation
import HTTPServer
import ILSChat
import ILSGate
import ILSHistory
import ILSLinks
import ILSPresentation
import ILSShared

/// Adds the routes for a session's messages and export, and for search and usage.
struct HistoryRoutes: Sendable {
    let history: MessageService
    let search: SearchService
    let usage: UsageService
    let planLimits: PlanLimitService
    let merged: MergedLists

    func add(to router: inout Router<Handler>) {
        // A session's id is enough to find it, so the transcript route ignores its `encodedPath`.
        for endpoint in [Routes.messages, Routes.transcript] {
            router.add(endpoint) { call, _ in
                try await history.messages(in: call.id, subagent: call.text("subagent"), Self.range(of: call))
            }
        }
        router.add(responding: Routes.blockContent) { call, _ in
            let content = try await history.content(at: Self.blockAddress(in: call))
            var response = HTTPResponse(contentType: content.mediaType, bytes: content.bytes)
            // A browser would otherwise fetch each picture again whenever the page is opened.
            if content.mediaType.hasPrefix("image/") { response.headers["Cache-Control"] = "private, max-age=3600" }
            return response
        }
        router.add(responding: Routes.exportSession) { call, _ in
            let format = call.text("format").map(ExportFormat.init) ?? .markdown
            let export = try await history.export(call.id, as: format)
            return .download(named: export.fileName, type: export.mediaType, write: export.write)
        }
        router.add(Routes.search) { call, _ in
            let (text, filter, window) = try (call.text("q") ?? "", Self.filter(of: call), call.window())
            return try await call.wantsAllMachines()
                ? merged.search(text, filter: filter, window: window)
                : search.search(text, filter: filter, window: window)
        }
        router.add(Routes.planLimits) { _, _ in planLimits.current() }
        router.add(Routes.usage) { call, _ in
            let zone = try ScheduleRules.zone(named: call.text("timeZone"))
            return try await usage.report(
                by: call.text("by").map(UsageGrouping.init) ?? .day, from: Self.moment("from", of: call, in: zone),
                to: Self.moment("to", of: call, in: zone, dayEnds: true), in: zone)
        }
    }

    private static func filter(of call: Call) throws -> SearchFilter {
        guard [nil, "session"].contains(call.text("group")) else {
            throw APIError(.validation, "The group must be session.")
        }
        let zone = try ScheduleRules.zone(named: call.text("timeZone"))
        var filter = SearchFilter(projectId: call.projectID, sessionId: call.text("sessionId"))
        (filter.from, filter.to) = try (
            moment("from", of: call, in: zone), moment("to", of: call, in: zone, dayEnds: true)
        )
        (filter.kind, filter.file) = (call.text("kind").map(SearchHit.Kind.init), call.text("file"))
        filter.groupsBySession = call.text("group") != nil
        return filter
    }

    private static func range(of call: Call) throws -> MessageRange {
        let window = try call.window(usual: 100)
        let limit = window.limit
        if let messageID = call.text("around") { return .around(messageID: messageID, limit: limit) }
        if try call.flag("last") { return .last(limit) }
        return .from(offset: try call.number("offset", in: 0...1_000_000_000) ?? window.offset, limit: limit)
    }

    private static func blockAddress(in call: Call) throws -> BlockAddress {
        guard let messageID = call.text("messageId") else { throw APIError(.validation, "The messageId is missing.") }
        let block = try call.number("block", in: 0...100_000) ?? 0
        return BlockAddress(sessionId: call.id, messageId: messageID, block: block, subagent: call.text("subagent"))
    }

    /// A bare day stands for its start, or with `dayEnds` for its end.
    private static func moment(_ name: String, of call: Call, in zone: TimeZone, dayEnds: Bool = false) throws -> Date?
    {
        guard let text = call.text(name) else { return nil }
        let days = Days(in: zone)
        guard
            let date = days.start(ofKey: text).map({ days.start(of: $0, movedBy: dayEnds ? 1 : 0) })
                ?? WireFormat.date(from: text)
        else {
            throw APIError(
                .validation, "The \(name) parameter must be a day such as 2026-01-31, or a time in ISO 8601.")
        }
        return date
    }
}
