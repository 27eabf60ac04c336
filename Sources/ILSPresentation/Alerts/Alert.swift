import Foundation
import ILSShared

/// An alert for a user who is away. Every delivery channel uses the same wording.
package struct Alert: Codable, Sendable {
    package enum Kind: String, Codable, Sendable {
        case approval, waiting, finished, check, failed, limit, schedule, address, device, test
    }

    private static let detailLimit = 240

    package let kind: Kind
    /// Contains no private data, so a third-party service may read it.
    package private(set) var headline: String
    /// Like `headline`, contains no private data.
    package private(set) var note: String?
    /// A command, a reply or a reason.
    package private(set) var detail: String?
    package private(set) var sessionID: String?
    /// The session's folder and title.
    package private(set) var place: String?
    package private(set) var requestID: String?
    /// The decisions that the notification offers as action buttons.
    package private(set) var decisions: [PermissionDecision] = []
    /// The Continue button of the notification, if it has one.
    package private(set) var offer: ContinueOffer?
    /// Whether a message can be sent to its session from the notification.
    package private(set) var takesReply: Bool?
    /// Set if its session is on a linked machine.
    package private(set) var machineID: String?
    /// The address that the alert opens, if it is not the one at which the device knows this server.
    package private(set) var address: String?

    package static let test = Alert(kind: .test, headline: "Alerts work", note: "This is a test from ILS.")

    package static let waitingInTerminal = Alert(
        kind: .waiting, headline: "Claude waits in a terminal",
        note: "This prompt can only be answered in your terminal.")

    package static func newAddress(_ address: String) -> Alert {
        Alert(kind: .address, headline: "ILS has a new address", note: address, address: address)
    }

    package static func newDevice(named name: String) -> Alert {
        Alert(
            kind: .device, headline: "A new device can use ILS", note: "If that was not you, revoke it.", detail: name)
    }

    package static func finished(reply: String) -> Alert {
        Alert(kind: .finished, headline: "Claude has finished", detail: Wording.oneLine(reply, limit: detailLimit))
    }

    /// For a check or a set-up command.
    package static func ended(_ run: CommandRun, _ kind: CommandRun.Kind, followsTurn: Bool) -> Alert {
        let outcome =
            "\(kind == .check ? "check" : "worktree’s set-up") \(run.status == .stale ? "is stale" : run.status.rawValue)"
        return Alert(
            kind: .check, headline: followsTurn ? "Claude has finished: \(outcome)" : "The \(outcome)",
            detail: Wording.oneLine(Wording.facts(run.command, run.reason), limit: detailLimit))
    }

    /// Adds a result that still holds to the alert for a finished turn.
    package func with(check: CommandRun?) -> Alert {
        var alert = self
        if let status = check?.status, [.passed, .failed].contains(status) {
            alert.headline += ": check \(status.rawValue)"
        }
        return alert
    }

    /// Gives the wait as a duration, since the server's time zone may differ from the user's.
    package static func failed(_ code: ErrorCode, reason: String, limit: UsageLimit?, now: Date = Date()) -> Alert {
        let detail = Wording.oneLine(reason, limit: detailLimit)
        if code == .claudeExited {
            return Alert(
                kind: .failed, headline: "Claude was interrupted", detail: detail, offer: ContinueOffer(limit: nil))
        }
        guard [.rateLimited, .budgetExhausted, .maxTurns].contains(code) else {
            return Alert(kind: .failed, headline: "Claude’s turn failed", detail: detail)
        }
        var alert = Alert(kind: .limit, headline: "Claude has hit a limit", detail: detail)
        guard let limit else { return alert }
        let wait = Wording.span(seconds: limit.resetsAt.timeIntervalSince(now))
        alert.note = limit.willContinue ? "It goes on by itself in \(wait)." : "It resets in \(wait)."
        if limit.resetsAt <= now {
            alert.note = limit.willContinue ? "It is going on by itself." : "It has reset since."
        }
        alert.offer = limit.willContinue ? nil : ContinueOffer(limit: limit)
        return alert
    }

    package static func blocked(_ schedule: Schedule) -> Alert {
        Alert(
            kind: .schedule,
            headline: schedule.isPaused == true ? "A schedule is paused" : "A scheduled run has to wait",
            detail: schedule.problem.map { Wording.oneLine($0, limit: detailLimit) }, place: schedule.title)
    }

    /// Offers Allow only if the alert has room for everything that the approval card shows.
    package static func approval(_ permission: Permission) -> Alert {
        let card = ApprovalCard(permission)
        var alert = Alert(kind: .approval, headline: card.title, requestID: permission.requestId)
        var text: String
        switch card.subject {
        case .plan(let markdown): text = markdown
        case .questions(let questions) where permission.toolName != Permission.mcpQuestionTool:
            text = questions.map(\.text).joined(separator: " ")
        case .questions, .link: text = card.notes.first?.value ?? ""
        case .fields(let fields, let diff):
            let lines = fields.prefix(1).map(\.value) + fields.dropFirst().map { "\($0.label): \($0.value)" }
            text = (lines + card.notes.map { "\($0.label): \($0.value)" }).joined(separator: " · ")
            if !diff.isEmpty { text += " · " + diff.summary }
            let isWhole =
                diff.isEmpty && permission.fileExists == nil && Wording.oneLine(text, limit: detailLimit) == text
            alert.decisions = card.modes.isEmpty ? (isWhole ? [.allow, .deny] : [.deny]) : []
        }
        alert.detail = Wording.oneLine(text, limit: detailLimit)
        return alert
    }

    package func about(_ session: Session?, id: String) -> Alert {
        var alert = self
        alert.sessionID = id
        alert.takesReply = [.finished, .check, .failed].contains(kind) && session?.isReadOnly == false
        alert.place = session.map { Wording.oneLine("\(Folder(path: $0.projectPath).name) · \($0.title)", limit: 80) }
        return alert
    }

    package func naming(machine name: String) -> Alert {
        var alert = self
        if sessionID != nil { alert.headline = "\(name): \(headline)" }
        return alert
    }

    /// A linked machine's alert, with only what it may say here: no address, and no text without limit.
    package func relayed(from machineID: String, named name: String) -> Alert? {
        guard let sessionID, UUID(uuidString: sessionID) != nil,
            requestID?.wholeMatch(of: /[\w-]{1,100}/) != nil || requestID == nil
        else { return nil }
        var alert = self
        let cut = { (text: String) in Wording.oneLine(text, limit: Self.detailLimit) }
        (alert.headline, alert.note, alert.detail, alert.place) = (
            cut(headline), note.map(cut), detail.map(cut), place.map(cut)
        )
        alert.decisions = [.allow, .deny].filter { decisions.contains($0) && alert.detail == detail }
        (alert.address, alert.machineID) = (nil, machineID)
        return alert.naming(machine: name)
    }

    /// The id by which the web app knows its session.
    package var webSessionID: String? { sessionID.map { id in machineID.map { "\(id)@\($0)" } ?? id } }

    /// Whether Claude is blocked until the user acts.
    package var isUrgent: Bool { kind == .approval || kind == .waiting }

    /// An alert replaces an earlier one with the same subject.
    package var subject: String {
        (machineID ?? "") + (requestID ?? sessionID ?? kind.rawValue + (kind == .device ? detail ?? "" : place ?? ""))
    }

    /// The page that an alert about no session opens.
    private var page: String? { [.device: "devices", .schedule: "schedules"][kind] }

    package var webPath: String {
        webSessionID.map { "/sessions/\($0)" + (requestID.map { "?card=\($0)" } ?? "") }
            ?? "/\(page ?? "")"
    }

    package var appLink: String {
        address ?? sessionID.map { "ils://sessions/\($0)" } ?? "ils://\(page ?? "home")"
    }

    package func text(withDetails: Bool) -> String {
        let lines = (withDetails ? [note, detail, place] : [note]).compactMap { $0 }.filter { !$0.isEmpty }
        return lines.isEmpty ? "Open ILS to see more." : lines.joined(separator: "\n")
    }
}
