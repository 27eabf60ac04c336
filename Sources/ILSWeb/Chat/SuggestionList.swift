import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSPresentation
import ILSShared

/// The list above the composer: files after `@`, and the palette after `/` or from a button.
struct SuggestionList {
    let sessions: SessionGateway

    /// For the `text` before the caret, or without it the palette, or one `group` of that.
    func show(_ call: Call) async throws -> HTTPResponse {
        let text = call.text("text")
        guard let completion = text.map(Completion.init(atEndOf:)) ?? .command("") else { return .html(.empty) }
        let found =
            switch completion {
            case .file(let typed): Suggestion.files(try await sessions.files(matching: typed, in: call.id))
            case .command(let typed):
                try await palette(matching: typed, only: call.text("group").flatMap(Suggestion.Group.init), for: call)
            }
        return .html(list(of: found, replacing: text == nil ? 0 : completion.length))
    }

    private func palette(matching typed: String, only group: Suggestion.Group?, for call: Call) async throws
        -> [Suggestion]
    {
        let session = try await sessions.session(call.id)
        // Another model or mode may be the very cure for a process that will not start.
        async let commands = group == nil ? try? await sessions.commands(in: session.id) : nil
        async let models = group == .modes ? nil : try? await sessions.models(for: session.id)
        let all = try await Suggestion.palette(
            matching: typed, commands: commands ?? [], models: models ?? [], session: session,
            allowsBypass: sessions.allowsBypass(in: session.id))
        return all.filter { group == nil || $0.group == group }
    }

    /// `length` is how much of the typed text a chosen suggestion replaces.
    private func list(of suggestions: [Suggestion], replacing length: Int) -> HTML {
        HTML {
            for (index, suggestion) in suggestions.enumerated() {
                if index == 0 || suggestions[index - 1].group != suggestion.group {
                    Tag.small { suggestion.group.rawValue }
                }
                Tag.button(
                    .type("button"), action(of: suggestion), .data("length", "\(length)"),
                    .aria("current", suggestion.isCurrent ? "true" : nil)
                ) {
                    Tag.span(.class("title")) { suggestion.title }
                    if let detail = suggestion.detail { Tag.small(.class("title")) { detail } }
                }
            }
        }
    }

    private func action(of suggestion: Suggestion) -> Attribute {
        switch suggestion.action {
        case .insert(let text): .data("inserts", text)
        case .setModel(let model): .data("model", model)
        case .setMode(let mode): .data("mode", mode.rawValue)
        case .setEffort(let level): .data("effort", level)
        case .setFastMode(let isOn): .data("fast", "\(isOn)")
        }
    }
}
