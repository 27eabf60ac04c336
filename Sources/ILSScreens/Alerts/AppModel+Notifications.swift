import Foundation
import ILSKit
import ILSPush
import ILSShared

extension AppModel {
    /// Carries out a notification's button, or with a nil `action` a tap on it. Only what was encrypted counts, since
    /// Apple could change the rest.
    public func respond(to sealed: SealedPush?, with action: PushAction?, text: String = "") async {
        await launch()
        guard let (system, shared) = platform.push else { return }
        guard let sealed, let message = shared.open(sealed), let workspace = workspace(ofMachine: sealed.keyName) else {
            if action != nil {
                await system.report("Not sent", "This alert is from a machine that is no longer paired.")
            }
            return
        }
        guard let action else {
            activate(workspace.connection.server)
            if let link = URL(string: message.link), link.scheme == "ils" { open(link) }
            return await push.receive(sealed)
        }
        let late = action == .reply ? Outbox.stillWaits : "The machine did not answer in time. Open ILS to check."
        let outcome = await workspace.withoutScreen {
            await workspace.carryOut(action, of: message, text: text, with: $0)
        }
        if let problem = outcome ?? late {
            await system.report("\(action.title) is not confirmed by \(workspace.name)", problem)
        }
    }
}

extension Workspace {
    /// Returns what went wrong, if anything.
    fileprivate func carryOut(_ action: PushAction, of message: PushMessage, text: String, with client: ILSClient) async
        -> String?
    {
        guard message.actions.contains(action.rawValue), let sessionID = message.sessionId else {
            return "This alert does not offer that."
        }
        do {
            switch action {
            case .allow, .deny:
                try await client.answer(
                    message.requestId ?? "", with: PermissionAnswer(action == .allow ? .allow : .deny))
            case .goOn:
                try await client.continueSession(
                    sessionID, afterLimit: message.continuesAt.map { $0 > Date() } == true ? true : nil)
            case .reply: return text.allSatisfy(\.isWhitespace) ? nil : await outbox.send(text, to: sessionID)
            }
            return nil
        } catch {
            return error.sentence
        }
    }
}
