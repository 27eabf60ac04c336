import Foundation
import ILSPresentation
import ILSShared

extension TimelineRow {
    func html(in sessionID: String, zone: TimeZone = .current) -> HTML {
        let joining = continues ? " continues" : ""
        let actions = messageID.map { MessageSheet.opener(for: $0, in: sessionID) } ?? .empty
        return switch content {
        case .prompt(let id, let text, let delivery):
            Self.prompt(id: id, text: text, delivery: delivery, actions: actions)
        case .files(let names): Tag.div(.class("files")) { for name in names { Self.file(name) } }
        case .reply(let markdown):
            Tag.div(.class("reply markdown" + joining + (markdown.utf8.count < 2900 ? "" : " long"))) {
                HTML(markdown: ReplyMarkdown.prepared(markdown))
            }
        case .code(let piece): Tag.div(.class("reply" + (piece.isFirst ? joining : " continues joined"))) { piece.html }
        case .thinking(let thinking): Self.thinking(thinking)
        case .tool(let call): call.html(in: sessionID, actions: actions, resultID: resultID)
        case .wholeText(let block):
            Tag.a(
                .class(isUsers ? "chip whole-text own" : "chip whole-text"), .href(block.url),
                .attribute("target", "_blank")
            ) { Phrase.wholeText }
        case .steps(let steps):
            Tag.details(.class("folded")) {
                Tag.summary { steps.summary }
                Tag.div(.class("steps")) {
                    for row in steps.rows { Tag.div(.data("key", row.id)) { row.html(in: sessionID, zone: zone) } }
                }
            }
        case .retry:
            Tag.button(.class("button"), .data("goes-back", "retry"), .data("message", messageID)) { "Try again" }
        case .checklist(let list): list.html
        case .image(let block): Self.picture(block, isUsers: isUsers)
        case .approval(let card): card.html
        case .notice(let text, let tone): Tag.p(.class("notice \(tone)")) { Component.sentence(text) }
        case .continuation(let offer): Self.continuation(offer, in: zone)
        case .activity(let since, let tokens): Self.activity(since: since, tokens: tokens)
        case .changes(let changes, let messageID): Self.changes(changes, of: messageID, in: sessionID)
        case .actions: Tag.div(.class("after-reply")) { actions }
        }
    }

    private static func prompt(id: String, text: String, delivery: Delivery?, actions: HTML) -> HTML {
        Tag.div(.class(delivery == nil ? "prompt" : "prompt pending"), .data("id", delivery == nil ? nil : id)) {
            Tag.div(.class("said")) {
                if !text.isEmpty { Tag.p(.class("bubble"), .attribute("dir", "auto")) { text } }
                if delivery == nil { actions }
            }
            if let delivery {
                Tag.small {
                    ChatWording.label(of: delivery)
                    if delivery == .unsent {
                        Tag.button(.class("button"), .data("takes-back")) { Phrase.takeBack }
                        Tag.button(.class("button"), .data("resends", id)) { "Retry" }
                    } else {
                        Tag.button(.class("button"), .data("unqueues", id), .data("edits")) { "Edit" }
                        Tag.button(.class("button"), .data("unqueues", id)) { "Cancel" }
                    }
                }
            }
        }
    }

    private static func continuation(_ offer: ContinueOffer, in zone: TimeZone) -> HTML {
        Tag.div(.class("continuation")) {
            if let note = offer.note(in: zone) { Tag.p { note } }
            Tag.button(
                .class(offer.afterLimit == false ? "button" : "button primary"),
                .data("continues", offer.afterLimit?.description ?? "null")
            ) { offer.label(in: zone) }
        }
    }

    @HTMLBuilder private static func changes(_ changes: TurnChanges, of messageID: String, in sessionID: String) -> HTML
    {
        if let summary = changes.summary {
            let review = address(
                "/sessions/\(sessionID)/changes", ["since": ChangeScope.turn.rawValue, "messageId": messageID])
            Tag.a(.class("chip turn-changes"), .href(review), .data("reviews")) {
                Icon.changes.html
                summary
            }
        }
        if let note = changes.note { Tag.p(.class("notice quiet")) { note } }
    }

    private static func file(_ name: String) -> HTML {
        Tag.span(.class("chip")) {
            Icon.clip.html
            Tag.span(.class("title")) { name }
        }
    }

    private static func picture(_ block: BlockAddress, isUsers: Bool) -> HTML {
        Tag.div(.class(isUsers ? "picture own" : "picture")) {
            Tag.a(.href(block.url), .attribute("target", "_blank")) {
                Tag.img(
                    .attribute("src", block.url), .attribute("alt", Phrase.conversationImage),
                    .attribute("loading", "lazy"))
            }
        }
    }

    private static func thinking(_ thinking: Thinking) -> HTML {
        Tag.details(.class("thinking")) {
            Tag.summary { thinking.title }
            Tag.div(.class("markdown"), .attribute("tabindex", "0")) {
                if thinking.isStreaming {
                    Tag.p { "… " + thinking.markdown }
                } else {
                    HTML(markdown: thinking.markdown)
                }
            }
        }
    }

    /// The page's script counts the seconds. They and the tokens are hidden from screen readers.
    private static func activity(since: Date?, tokens: String?) -> HTML {
        Tag.p(.class("activity"), .role("status")) {
            "Working"
            if let since { Tag.span(.data("since", WireFormat.text(of: since)), .aria("hidden", "true")) }
            if let tokens { Tag.span(.class("tokens"), .aria("hidden", "true")) { tokens } }
        }
    }
}

extension CodePiece {
    /// The numbers come after the code, so that a patch need not repeat the code above a new line.
    var html: HTML {
        let marks = [isFirst ? "first" : nil, isLast ? "last" : "full", isGrowing ? "growing" : nil].compactMap { $0 }
        return Tag.div(.class("code " + marks.joined(separator: " ")), .attribute("dir", "ltr")) {
            if isFirst {
                Tag.div(.class("code-head")) {
                    Tag.small { label }
                    // Not a submit button: a plan is inside a form, where Enter would press one.
                    Tag.button(.type("button"), .data("copies-code")) { "Copy" }
                }
            }
            Tag.div(.class("code-body")) {
                Tag.pre(.attribute("tabindex", "0")) { Tag.code(.class("language-\(syntax ?? "")")) { text } }
                Tag.pre(.class("numbers"), .aria("hidden", "true")) { lineNumbers }
            }
        }
    }
}

extension BlockAddress {
    var url: String {
        address(
            "\(Route.prefix)/sessions/\(sessionId)/content",
            ["messageId": messageId, "block": "\(block)", "subagent": subagent])
    }
}
