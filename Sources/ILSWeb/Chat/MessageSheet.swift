import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// What can be done with one message, as the contents of the page's sheet.
struct MessageSheet {
    let sessions: SessionGateway

    static func opener(for messageID: String, in sessionID: String) -> HTML {
        let source = address("/sessions/\(sessionID)/actions", ["message": messageID])
        return Tag.button(.class("icon-button more"), .aria("label", "Message actions"), .data("sheet", source)) {
            Icon.more.html
        }
    }

    func actions(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let (message, isInLastTurn) = try await message(for: call)
        let isWritable = ExternalSessionCard(session) == nil
        let canGoBack = isWritable && !session.status.isBusy
        return .html(
            Tag.div(.class("actions")) {
                Tag.h2(.id("sheet-title"), .class("title")) {
                    SessionTitle.from(message?.markdown ?? "") ?? "This message"
                }
                if let message {
                    if !message.markdown.isEmpty {
                        Tag.button(.class("button"), .data("copies-text", message.markdown)) { Phrase.copyAsMarkdown }
                    }
                    forkButton(at: message.id, in: session)
                    if canGoBack { waysBack(to: message.id, in: session, isInLastTurn: isInLastTurn) }
                    if isWritable && !canGoBack { Tag.small { Phrase.stopFirst } }
                } else {
                    Tag.p { "It is no longer part of the conversation." }
                }
                Tag.button(.class("button close"), .data("closes-dialog")) { "Close" }
            })
    }

    private func message(for call: Call) async throws -> (Message?, isInLastTurn: Bool) {
        let wanted = call.text("message") ?? ""
        let page = try await sessions.messages(in: call.id, .around(messageID: wanted, limit: 60))
        let onward = page.items.drop { $0.id != wanted }
        return (onward.first, !page.hasMore && !onward.dropFirst().contains(where: \.isPrompt))
    }

    private func forkButton(at messageID: String, in session: Session) -> HTML {
        Tag.form(.post, .action("\(session.page)/fork")) {
            Tag.button(.class("button"), .name("at"), .value(messageID)) { Phrase.forkFromHere }
        }
    }

    private func waysBack(to messageID: String, in session: Session, isInLastTurn: Bool) -> HTML {
        HTML {
            Tag.button(
                .class("button"), .data("goes-back", "retry"), .data("message", messageID),
                .data("asks", isInLastTurn ? nil : Phrase.retryFromHere)
            ) { "Retry" }
            Tag.button(
                .class("button"), .data("sheet", address("\(session.page)/rewind", ["messageId": messageID]))
            ) { Phrase.rewindAction }
            Tag.button(
                .class("button danger"), .data("goes-back", "truncate"), .data("message", messageID),
                .data("asks", Phrase.removeFromHere)
            ) { Phrase.removeFromHereAction }
        }
    }
}
