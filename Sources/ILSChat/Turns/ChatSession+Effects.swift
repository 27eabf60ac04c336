import ClaudeCode
import ILSCore
import ILSShared

/// Carries out what `TurnState` decides.
extension ChatSession {
    func perform(_ effect: TurnState.Effect) {
        switch effect {
        case .write(let prompt, let startsTurn):
            guard let claude = process?.claude else { return }
            if startsTurn { supervisor.watchForSilence(of: claude) { await self.giveUp(on: claude, if: $0) } }
            if startsTurn { beginRecording(of: prompt.id) }
            claude.send(
                prompt: prompt.text, pictures: prompt.pictures, id: prompt.id, wantsReply: !isShellRecord(prompt.id))
        case .interrupt:
            process?.claude.interrupt()
        case .markTaken(let messageID):
            if live.messages.contains(where: { $0.id == messageID && $0.delivery != nil }) {
                publish(messageID, is: .taken)
            }
        case .markHandled(let prompt):
            pending.markHandled(prompt.id)
            if let command = ClaudeProcess.OptionCommand(prompt.text) { Task { await adoptEffect(of: command) } }
        case .markUnsent(let messageID):
            publish(messageID, is: .unsent)
        // The CLI skips a message that it has been given once.
        case .drop(let prompt) where isShellRecord(prompt.id) && prompt.stage == .waiting:
            publish(prompt.id, is: .unsent)
        case .drop(let prompt):
            if !isShellRecord(prompt.id) { dropped.append(prompt) }
            pending.remove(prompt.id)
            publish(prompt.id, is: .dropped)
        case .withdrawApproval(let requestID):
            settle(requestID, as: .withdrawn)
        case .keepPartialReply:
            keepPartialReply()
        case .reportFailure(let failure):
            publish(.error(failure))
        case .reportStop:
            var result = TurnResult(subtype: TurnResult.brokenOffSubtype)
            result.cancelled = true
            result.totalCostUSD = record.totalCostUSD ?? 0
            publish(.result(result))
        }
    }

    func publish(_ messageID: String, is delivery: Delivery) {
        var event = SystemEvent(.delivery, messageId: messageID)
        event.delivery = delivery
        publish(.system(event))
    }

    private func keepPartialReply() {
        guard case .text(let text) = live.partial.asDelta else { return }
        let messageID = Identifier.make()
        pending.add(cutOffReply: text, id: messageID, to: id)
        publish(.assistant(MessagePart(messageId: messageID, content: [.text(text)])))
    }
}
