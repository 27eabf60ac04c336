import Foundation
import HostSystem
import ILSShared

/// Reads a chat process's output line by line, and remembers what later lines depend on.
struct OutputReader: Sendable {
    /// Why ILS sent a control request whose reply becomes events. It starts the request's id, so that a later server
    /// understands the reply too.
    enum Purpose: String {
        case opening, baseline, usage, jobs, catchUp
    }

    /// What one line means.
    struct Reading {
        var events: [ClaudeEvent] = []
        /// The reply to a request that someone waits for.
        var reply: (id: String, result: Result<JSONValue, any Error>)?
        /// The id of a request from the CLI that ILS does not know.
        var unsupportedRequest: String?
        /// Whether the cost or the scheduled jobs may have changed in a way that the CLI does not report by itself.
        var asksForUsage = false
        var asksForJobs = false
        /// Set once a request for usage is answered: whether the CLI had to ask Anthropic for it.
        var usageWasRemote: Bool?
    }

    /// What to call each running subagent, by its id.
    var agentNames: [String: String] = [:]
    /// The id of this server's request to catch up.
    var catchUpID: String?
    /// Whether the output is in the middle of one of the model's replies.
    private(set) var isInReply = false
    private(set) var openHooks = 0
    private var callsTools = false
    private var hasJobs = false
    private var openSchedulingCalls: Set<String> = []
    private var openWorktreeCalls: Set<String> = []
    /// The calls of the commands in the foreground that have become tasks.
    private var openCommands: Set<String> = []

    mutating func read(_ line: Fields) -> Reading {
        var (reading, folder) = (Reading(), String?.none)
        switch line.string("type") {
        case "control_request": return readRequest(line)
        case "control_response": return line.object("response").map { readReply($0) } ?? reading
        case "stream_event": reading.asksForUsage = noteStreaming(line.object("event"))
        case "system":
            noteSystem(line)
            guard let report = TaskReport(line) else { break }
            if case .started(let task) = report, task.kind == .command, !task.isBackground, let call = task.toolUseId {
                openCommands.insert(call)
            }
            reading.events = [.task(report)]
        case "rate_limit_event":
            reading.events = line.object("rate_limit_info").map { [.planWindows(PlanWindow.all(inEvent: $0))] } ?? []
        case "assistant":
            let calls = line.object("message")?.objects("content") ?? []
            let scheduling = calls.filter { ScheduledJob.tools.contains($0.string("name") ?? "") }
            openSchedulingCalls.formUnion(scheduling.compactMap { $0.string("id") })
            guard line.string("parent_tool_use_id") == nil else { break }
            let moving = calls.filter { ["EnterWorktree", "ExitWorktree"].contains($0.string("name")) }
            openWorktreeCalls.formUnion(moving.compactMap { $0.string("id") })
        case "user":
            let results = line.object("message")?.objects("content") ?? []
            let answered = results.compactMap { $0.string("tool_use_id") }
            reading.events = results.compactMap { result in
                openCommands.remove(result.string("tool_use_id") ?? "").map {
                    .task(TaskReport(result: result, of: $0))
                }
            }
            reading.asksForJobs = !answered.compactMap { openSchedulingCalls.remove($0) }.isEmpty
            if answered.contains(where: { openWorktreeCalls.remove($0) != nil }),
                let result = line.object("tool_use_result")
            {
                folder =
                    result.has("action")
                    ? result.string("restoredCwd") ?? result.string("originalCwd") : result.string("worktreePath")
            }
            // A subagent's replies are not streamed, so its tool results are the sign of a model call.
            reading.asksForUsage = line.string("parent_tool_use_id") != nil
        case "result": (isInReply, reading.asksForJobs) = (false, hasJobs)
        default: break
        }
        if let event = ClaudeEvent(line) { reading.events.append(event) }
        if let folder { reading.events.append(.folderChanged(folder)) }
        return reading
    }

    /// Returns whether a model call has ended that the turn's result does not follow at once.
    private mutating func noteStreaming(_ event: Fields?) -> Bool {
        switch event?.string("type") {
        case "message_start": isInReply = true
        case "message_delta": callsTools = event?.object("delta")?.string("stop_reason") != "end_turn"
        case "message_stop":
            isInReply = false
            return callsTools
        default: break
        }
        return false
    }

    private mutating func noteSystem(_ line: Fields) {
        switch line.string("subtype") {
        case "hook_started": openHooks += 1
        case "hook_response": openHooks = max(0, openHooks - 1)
        case "task_started":
            guard let id = line.string("task_id"), let type = line.string("subagent_type") else { return }
            agentNames[id] = line.string("description").map { "\($0) (\(type))" } ?? type
        default: break
        }
    }

    private func readRequest(_ line: Fields) -> Reading {
        guard let approval = approval(in: line) else { return Reading(unsupportedRequest: line.string("request_id")) }
        return Reading(events: [.approvalAsked(approval)])
    }

    private func approval(in line: Fields) -> ApprovalRequest? {
        guard let id = line.string("request_id"), let request = line.object("request") else { return nil }
        if request.string("subtype") == "elicitation" { return ApprovalRequest(id: id, question: request) }
        guard request.string("subtype") == "can_use_tool" else { return nil }
        return ApprovalRequest(
            id: id, request: request, agentName: request.string("agent_id").flatMap { agentNames[$0] })
    }

    private mutating func readReply(_ reply: Fields) -> Reading {
        guard let id = reply.string("request_id") else { return Reading() }
        let content = reply.object("response")
        switch Purpose(rawValue: String(id.prefix { $0 != ":" })) {
        case .opening:
            let mode = content?.string("current_permission_mode").map(PermissionMode.init)
            return Reading(events: (mode.map { [.started(mode: $0)] } ?? []) + jobs(in: content))
        case .jobs:
            return Reading(events: jobs(in: content))
        case .catchUp:
            guard id == catchUpID else { return Reading() }
            let approvals = reply.objects("pending_permission_requests").compactMap(approval)
            let isBusy = content?.string("session_state") != "idle"
            return Reading(events: jobs(in: content) + [.caughtUp(approvals: approvals)], asksForUsage: isBusy)
        case let purpose?:
            let total = content?.object("session")?.dollars("total_cost_usd")
            let cost: ClaudeEvent? = total.map { purpose == .baseline ? .costBaseline($0) : .cost(runningTotal: $0) }
            let windows = ClaudeEvent.planWindows(PlanWindow.all(inUsage: reply.json("response") ?? [:]))
            let isRemote = content?.flag("rate_limits_available") == true
            return Reading(
                events: [cost, windows].compactMap(\.self), usageWasRemote: purpose == .usage ? isRemote : nil)
        case nil:
            guard reply.string("subtype") != "success" else {
                return Reading(reply: (id, .success(reply.json("response") ?? [:])))
            }
            let failure = ClaudeProgram.Failure(description: reply.string("error") ?? "Claude Code refused.")
            return Reading(reply: (id, .failure(failure)))
        }
    }

    private mutating func jobs(in status: Fields?) -> [ClaudeEvent] {
        guard let work = status?.object("work_in_flight") else { return [] }
        let jobs = work.objects("session_cron_list").compactMap(ScheduledJob.init)
        hasJobs = !jobs.isEmpty
        return [.jobs(jobs)]
    }
}
