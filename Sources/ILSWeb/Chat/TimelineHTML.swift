import ILSPresentation
import ILSShared

extension TimelineRow.Content {
    func html(in sessionID: String) -> HTML {
        switch self {
        case .prompt(let id, let text, let delivery): Self.prompt(id: id, text: text, delivery: delivery)
        case .reply(let markdown):
            Tag.div(.class("reply markdown"), .attribute("dir", "auto")) { HTML(markdown: markdown) }
        case .thinking(let text, let isStreaming): Self.thinking(text, isStreaming: isStreaming)
        case .tool(let call): Self.tool(call, in: sessionID)
        case .image(let block):
            Tag.a(.class("picture"), .href(block.url), .attribute("target", "_blank")) {
                Tag.img(
                    .attribute("src", block.url), .attribute("alt", "An image in the conversation"),
                    .attribute("loading", "lazy"))
            }
        case .approval(let card): card.html
        case .notice(let text, let tone): Tag.p(.class("notice \(tone)")) { Component.sentence(text) }
        case .activity(let label): Tag.p(.class("activity"), .role("status")) { label }
        }
    }

    private static func prompt(id: String, text: String, delivery: Delivery?) -> HTML {
        Tag.div(.class(delivery == nil ? "prompt" : "prompt pending")) {
            Tag.p(.class("bubble"), .attribute("dir", "auto")) { text }
            if let delivery {
                Tag.small {
                    ChatWording.label(of: delivery)
                    if delivery == .unsent {
                        Tag.button(.class("button"), .data("takes-back")) { Phrase.takeBack }
                        Tag.button(.class("button"), .data("resends", id)) { "Retry" }
                    }
                }
            }
        }
    }

    private static func thinking(_ text: String, isStreaming: Bool) -> HTML {
        Tag.details(.class("thinking"), .flag("open", isStreaming)) {
            Tag.summary { "Thinking" }
            Tag.p { text }
        }
    }

    private static func tool(_ call: ToolCall, in sessionID: String) -> HTML {
        Tag.details(.class("tool \(call.progress)")) {
            Tag.summary {
                Tag.span(.class("tool-name")) { call.name }
                Tag.code { call.subject }
                Tag.span(.class("tool-progress")) { call.progress.rawValue }
            }
            Tag.dl(.class("fields")) { for field in call.details { field.html } }
            if let output = call.wholeOutput {
                Tag.a(.class("button"), .href(output.url), .attribute("target", "_blank")) { Phrase.wholeOutput }
            }
            if let name = call.subagent { SubagentPage.loader(of: name, in: sessionID, label: Phrase.subagentSteps) }
        }
    }
}

extension ToolField {
    var html: HTML {
        HTML {
            Tag.dt { label }
            Tag.dd { Tag.pre(.attribute("tabindex", "0")) { value } }
        }
    }
}

extension BlockAddress {
    fileprivate var url: String {
        address(
            "\(Route.prefix)/sessions/\(sessionId)/content",
            ["messageId": messageId, "block": "\(block)", "subagent": subagent])
    }
}
