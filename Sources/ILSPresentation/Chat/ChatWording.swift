import Foundation
import ILSShared

public enum ChatWording {
    public static func label(of delivery: Delivery) -> String {
        delivery == .unsent ? "Not delivered yet" : "Queued for Claude’s next step"
    }

    /// Nil while there is nothing that can be stopped from here.
    public static func stopLabel(for state: SessionState) -> String? {
        state.backgroundTasks != nil ? "Stop everything" : state.status.isBusy && state.isLive != true ? "Stop" : nil
    }

    public static func backgroundTasks(_ count: Int) -> String {
        "\(Wording.count(count, "task")) running in the background. Stop ends that too."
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
        "Interrupted. " + (reason.map { "\($0)\n" } ?? "") + "Send a message to go on."
    }

    static func summary(of result: TurnResult) -> String? {
        guard !result.cancelled, result.usage.outputTokens > 0 else { return nil }
        let time = Wording.duration(milliseconds: result.durationMs)
        return "\(time) · \(Wording.count(result.usage.outputTokens, "token")) out · \(Wording.cost(result.costUSD))"
    }
}
