import Foundation
import ILSShared

/// What a `PermissionRequest` hook is told, and how it answers.
package struct HookPrompt: Sendable {
    package let claudeID: String
    /// The CLI shows a background subagent's prompt only once the hook has ended, and any other while it runs.
    package let isFromSubagent: Bool
    package let request: ApprovalRequest
    /// The transcript in which the tool call is recorded.
    let transcriptPath: String

    package init?(json: [UInt8], id: String) {
        guard let fields = Fields(json: json), fields.string("hook_event_name") == "PermissionRequest",
            let session = fields.string("session_id"), let path = fields.string("transcript_path")
        else { return nil }
        let agent = fields.string("agent_id")
        (claudeID, isFromSubagent) = (session.lowercased(), agent != nil)
        request = ApprovalRequest(
            id: id, request: fields, inputKey: "tool_input", agentName: agent == nil ? nil : fields.string("agent_type")
        )
        transcriptPath = agent.map { "\(Transcript(path: path).sideFolder)/subagents/agent-\($0).jsonl" } ?? path
    }

    package func reply(to answer: PermissionAnswer) -> String {
        let output: JSONValue = ["hookEventName": "PermissionRequest", "decision": request.response(to: answer)]
        return JSONNode(["hookSpecificOutput": output]).oneLine
    }
}
