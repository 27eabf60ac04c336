import Foundation
import ILSShared

public enum ChatWording {
    public static let lineNumbers = "Line numbers in code"
    public static let copied = "Copied"
    public static let inOutbox = "Waiting for the connection"
    public static let mayHaveArrived = "It was on its way when the connection broke, so Claude may have it already."
    package static let alsoInTerminal = """
        This session is now open in a terminal too, so it takes no new messages here. The turn goes on until something \
        is sent there. That terminal does not see the rest of it, so resume there again once it has finished.
        """
    public static let selectText = "Select text"

    public static func parentLabel(of session: Session) -> String { "Part of “\(session.title)”" }

    public static func label(of delivery: Delivery) -> String {
        delivery == .unsent ? "Not delivered yet" : "Queued"
    }

    /// Nil while there is nothing that can be stopped from here.
    public static func stopLabel(for state: SessionState) -> String? {
        state.status.isBusy && state.isLive != true && state.isBetweenTurns != true ? "Stop" : nil
    }

    static func retry(_ event: SystemEvent) -> String {
        let count = event.attempt.flatMap { attempt in event.maxAttempts.map { " (\(attempt) of \($0))" } } ?? ""
        return "\(event.text ?? "A model call failed.") Trying again\(count)."
    }

    static func rateLimit(_ event: SystemEvent, now: Date = Date()) -> String {
        let text = event.text ?? ""
        guard let wait = event.resetsAt?.timeIntervalSince(now), wait > 0 else { return text }
        return "\(text) It resets in \(Wording.span(seconds: wait))."
    }

    static func interruption(reason: String?) -> String {
        "Interrupted." + (reason.map { " \($0)" } ?? "")
    }

    static func summary(of result: TurnResult) -> String? {
        guard !result.cancelled, result.usage.outputTokens > 0 else { return nil }
        let (written, read) = (result.usage.outputTokens, result.usage.total - result.usage.outputTokens)
        return Wording.facts(
            Wording.duration(milliseconds: result.durationMs),
            "\(Wording.short(read)) in, \(Wording.short(written)) out",
            Wording.cost(result.costUSD), result.context?.label)
    }
}

extension ContextUse {
    /// Such as "12% of context".
    public var label: String { percent.map { "\($0) of context" } ?? "\(Wording.short(tokens)) of context" }

    public var details: String {
        guard let window, let percent else { return Wording.count(tokens, "token") }
        return "\(Wording.number(tokens)) of \(Wording.count(window, "token")) (\(percent))"
    }

    private var percent: String? {
        guard let window, window > 0 else { return nil }
        return tokens < window / 100 ? "<1%" : "\(Int((Double(tokens) * 100 / Double(window)).rounded()))%"
    }
}

extension Message {
    /// What "Copy as Markdown" copies.
    public var markdown: String { role == .user ? AttachedFiles(in: content).text : content }
}

extension ContextBreakdown {
    public var facts: [(label: String, value: String)] { parts.map { ($0.name, Wording.count($0.tokens, "token")) } }
}
