import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSHistory

/// Routes the permission prompts that the hook sends from external sessions to their chats, and returns the answers.
package struct ExternalPrompts: Sendable {
    let chat: ChatService
    let externalSessions: ExternalSessions
    let claudeHome: ClaudeHome
    let clock: any TimeSource

    /// Returns what the hook should print, or nil to leave the prompt to the terminal.
    package func ask(_ prompt: HookPrompt, askedAt: Date, canReachUser: (_ sessionID: String) async -> Bool) async
        -> String?
    {
        // Only interactive terminals count. ILS's own chats send their prompts directly, and a script's `claude -p`
        // would hang for as long as its hook runs.
        let terminals = await externalSessions.holders(of: prompt.claudeID).filter(\.isTerminal)
        guard !terminals.isEmpty else { return nil }
        let dialog = ExternalDialog(
            of: prompt, askedAt: askedAt, in: terminals.map(\.process), home: claudeHome, clock: clock)
        guard await dialog.opens(), let session = await session(of: prompt.claudeID) else { return nil }
        // The terminal does not show a subagent's prompt while ILS holds it, so ILS takes it only if it
        // can reach the user.
        if prompt.isFromSubagent, await !canReachUser(session.id) { return nil }
        var permission = await prompt.request.asShown(in: session.id)
        permission.toolUseId = await dialog.callID
        return await session.ask(prompt.request, as: permission, shownIn: dialog).map(prompt.reply)
    }
    /// A session's first prompt can come before its transcript.
    private func session(of claudeID: String) async -> ChatSession? {
        for _ in 0..<30 {
            if let session = try? await chat.session(claudeID) { return session }
            guard (try? await clock.sleep(for: .milliseconds(100))) != nil else { break }
        }
        return nil
    }
}
