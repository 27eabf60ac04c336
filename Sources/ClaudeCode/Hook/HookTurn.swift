/// What a `UserPromptSubmit` hook is told.
package struct HookTurn: Sendable {
    package let claudeID: String
    /// It follows `cd`.
    package let folder: String

    package init?(json: [UInt8]) {
        guard let fields = Fields(json: json), fields.string("hook_event_name") == HookEntry.Event.prompt.rawValue,
            let session = fields.string("session_id"), let folder = fields.string("cwd")
        else { return nil }
        (claudeID, self.folder) = (session.lowercased(), folder)
    }
}
