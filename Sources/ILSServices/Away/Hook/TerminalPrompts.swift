import ClaudeCode
import HostSystem

/// Takes the prompts that the hook brings from terminal sessions to their chats, and the answers back.
package struct TerminalPrompts: Sendable {
    let context: ChatContext
    let chat: ChatService
    let alerts: AlertService
    let viewers: Viewers

    /// Returns what the hook should print, or nil to leave the prompt to the terminal.
    package func ask(_ json: [UInt8]) async -> String? {
        guard let prompt = HookPrompt(json: json, id: Identifier.make()) else { return nil }
        // ILS's own chats ask by themselves, and a script's `claude -p` would stand still for as long as its hook runs.
        let terminals = await context.desk.holders(of: prompt.claudeID).filter(\.isTerminal)
        guard !terminals.isEmpty else { return nil }
        let dialog = TerminalDialog(of: prompt, in: terminals.map(\.process), home: context.claudeHome)
        guard await dialog.opens(), let session = await session(of: prompt.claudeID) else { return nil }
        // The terminal gives no sign of a subagent's prompt while we have it, so we take it only if we can tell someone.
        if prompt.isFromSubagent, await !canReachUser(about: session.id) { return nil }
        var permission = await prompt.request.asShown(in: session.id)
        permission.toolUseId = await dialog.callID
        return await session.ask(prompt.request, as: permission, shownIn: dialog).map(prompt.reply)
    }

    private func canReachUser(about sessionID: String) async -> Bool {
        let hasChannel = (try? await alerts.settings())?.hasChannel == true
        return hasChannel || viewers.attention(to: sessionID).mayLast
    }

    /// A session's first prompt can come before its transcript.
    private func session(of claudeID: String) async -> ChatSession? {
        for _ in 0..<30 {
            if let session = try? await chat.session(claudeID) { return session }
            guard (try? await Task.sleep(for: .milliseconds(100))) != nil else { break }
        }
        return nil
    }
}
