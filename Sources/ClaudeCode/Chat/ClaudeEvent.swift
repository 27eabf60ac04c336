import Foundation
import HostSystem
import ILSShared

/// What a chat process reports, translated into ILS's own types.
package enum ClaudeEvent: Sendable {
    /// The process is up, in this mode.
    case started(mode: PermissionMode)
    case turnStarted(claudeID: String?, model: String?, mode: PermissionMode?)
    /// Whether the CLI is working. Only this tells when it is done: one message may cause several turns, or none.
    case activity(isBusy: Bool)
    case prompt(id: String, PromptStage)
    /// The model begins another block. Discard the deltas of an earlier block that never became an entry.
    case blockStarted
    case delta(Delta)
    case entry(Entry)
    case approvalAsked(ApprovalRequest)
    case approvalWithdrawn(id: String)
    case modeChanged(PermissionMode)
    /// Claude has entered or left a worktree, and now works in this folder.
    case folderChanged(String)
    case backgroundTasks(count: Int)
    case task(TaskReport)
    /// A system event to forward to clients unchanged.
    case notice(SystemEvent)
    /// The result's `totalCostUSD` is the CLI's running figure, which spans forks and forgets crashed runs.
    case turnEnded(TurnResult, turnCostUSD: Double, contextWindows: [String: Int], failure: ChatFailure?)
    /// The CLI's running total when the process began, and later in the middle of a turn.
    case costBaseline(Double)
    case cost(runningTotal: Double)
    case planWindows([PlanWindow])
    /// All the jobs that Claude has scheduled.
    case jobs([ScheduledJob])
    /// One of them begins, as the message with this id. The CLI does not say which.
    case jobStarted(messageID: String)
    /// After `attach`: all earlier output has been reported, and these approvals wait.
    case caughtUp(approvals: [ApprovalRequest])
    case familyChanged([ProcessIdentity])
    case exited(ChildProcess.Exit)

    package enum PromptStage: Sendable {
        case queued, started, completed, cancelled
    }
}

extension ClaudeEvent {
    /// Returns nil for lines that ILS does not use.
    init?(_ line: Fields) {
        let event: ClaudeEvent? =
            switch line.string("type") {
            case "stream_event": line.string("parent_tool_use_id") == nil ? Self.streaming(line.object("event")) : nil
            case "assistant": Entry(line).map(Self.entry)
            case "user": Self.user(line)
            case "system": Self.system(line)
            case "command_lifecycle": Self.lifecycle(line)
            case "result": Self.result(line)
            case "rate_limit_event": line.object("rate_limit_info").map { .notice(Self.rateLimit($0)) }
            case "control_cancel_request": line.string("request_id").map { .approvalWithdrawn(id: $0) }
            default: nil
            }
        guard let event else { return nil }
        self = event
    }

    private static func streaming(_ event: Fields?) -> ClaudeEvent? {
        if event?.string("type") == "content_block_start" { return .blockStarted }
        guard let delta = event?.object("delta") else { return nil }
        return switch delta.string("type") {
        case "text_delta": delta.string("text").map { .delta(.text($0)) }
        case "thinking_delta": delta.string("thinking").map { .delta(.thinking($0)) }
        case "input_json_delta": delta.string("partial_json").map { .delta(.inputJSON($0)) }
        default: nil
        }
    }

    private static func user(_ line: Fields) -> ClaudeEvent? {
        guard let entry = Entry(line) else { return nil }
        let isEcho = line.flag("isReplay") && entry.role == .user && !entry.hasToolResult
        return isEcho ? nil : .entry(entry)
    }

    private static func lifecycle(_ line: Fields) -> ClaudeEvent? {
        guard let id = line.string("command_uuid") else { return nil }
        return switch line.string("state") {
        case "queued": .prompt(id: id, .queued)
        case "started": line.has("wakeup_source") ? .jobStarted(messageID: id) : .prompt(id: id, .started)
        case "completed": .prompt(id: id, .completed)
        case "cancelled", "discarded", "refused": .prompt(id: id, .cancelled)
        default: nil
        }
    }

    private static func system(_ line: Fields) -> ClaudeEvent? {
        let mode = line.string("permissionMode").map(PermissionMode.init)
        return switch line.string("subtype") {
        case "init": .turnStarted(claudeID: line.string("session_id"), model: line.string("model"), mode: mode)
        case "session_state_changed": .activity(isBusy: line.string("state") != "idle")
        case "status": mode.map(Self.modeChanged)
        case "background_tasks_changed": .backgroundTasks(count: line.objects("tasks").count)
        case "api_retry": .notice(retry(line))
        default: Entry(line).map(Self.entry)
        }
    }

    private static func retry(_ line: Fields) -> SystemEvent {
        var event = SystemEvent(.retry)
        event.attempt = line.int("attempt")
        event.maxAttempts = line.int("max_retries")
        event.delayMs = line.int("retry_delay_ms")
        event.errorStatus = line.int("error_status")
        event.text = ModelFailure.sentence(forStatus: event.errorStatus)
        return event
    }

    private static func rateLimit(_ info: Fields) -> SystemEvent {
        var event = SystemEvent(.rateLimit)
        event.resetsAt = info.date(seconds: "resetsAt")
        switch info.string("status") {
        case "rejected" where info.string("overageStatus")?.hasPrefix("allowed") == true:
            event.kind = .info
            event.text = "You have reached your usage limit and are on extra usage."
        case "rejected": (event.kind, event.text) = (.error, "You have reached your usage limit.")
        case "allowed_warning": (event.kind, event.text) = (.info, "You are close to your usage limit.")
        default: break
        }
        return event
    }

    private static func result(_ line: Fields) -> ClaudeEvent {
        var result = TurnResult(subtype: line.string("subtype") ?? "success")
        result.cancelled = line.string("terminal_reason")?.hasPrefix("aborted") == true
        result.isError = line.flag("is_error") && !result.cancelled
        if result.isError, result.subtype == "success" { result.subtype = "error_model_call" }
        result.durationMs = line.int("duration_ms") ?? 0
        result.totalCostUSD = line.double("total_cost_usd") ?? 0
        result.usage = Usage(line.object("usage"))
        let turnCost = line.object("model_usage_since_last_result").map { models in
            models.keys.compactMap { models.object($0)?.double("costUSD") }.reduce(0, +)
        }
        let models = line.object("modelUsage")
        let windows = (models?.keys ?? []).compactMap { name in
            models?.object(name)?.int("contextWindow").map { (name, $0) }
        }
        return .turnEnded(
            result, turnCostUSD: turnCost ?? 0, contextWindows: Dictionary(windows) { $1 },
            failure: result.isError ? failure(of: line) : nil)
    }

    private static func failure(of result: Fields) -> ChatFailure {
        switch result.string("subtype") {
        case "error_max_turns":
            return ChatFailure(.maxTurns, "Claude stopped at this session's step limit. Send a message to go on.")
        case "error_max_budget_usd":
            return ChatFailure(.budgetExhausted, "Claude stopped because this session's budget is spent.")
        default:
            let said =
                result.string("result") ?? result.json("errors")?.array?.compactMap(\.string).joined(separator: "\n")
                ?? ""
            let code: ErrorCode = result.int("api_error_status") == 429 ? .rateLimited : .upstream
            guard !said.isEmpty else { return ChatFailure(code, "Claude Code reported an error without saying which.") }
            return ChatFailure(code, ModelFailure.explanation(of: said) ?? said)
        }
    }
}

extension TurnResult {
    /// What the CLI calls a turn that broke off, whether it was interrupted or failed.
    package static let brokenOffSubtype = "error_during_execution"
}
