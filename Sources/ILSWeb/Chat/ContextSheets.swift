import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// What a session's process says about its conversation: how full the context is, and the answer to a side question.
struct ContextSheets {
    let sessions: SessionGateway

    static var sideQuestionDialog: HTML {
        Component.dialog(id: "aside", title: HomePhrase.sideQuestion) {
            Tag.form(.class("stack")) {
                Component.field("Question", hint: HomePhrase.sideHint) {
                    Tag.textarea(.attribute("rows", "2"), .flag("required"))
                }
                Tag.div(.class("markdown"), .role("status"))
                Tag.div(.class("choices")) {
                    Component.closeButton()
                    Tag.button(.class("button primary")) { "Ask" }
                }
            }
        }
    }

    func breakdown(_ call: Call) async throws -> HTTPResponse {
        let breakdown = try await sessions.contextBreakdown(of: call.id)
        return .html(
            Tag.div(.class("stack")) {
                Tag.h2(.id("sheet-title")) { breakdown.use.label }
                Component.facts(breakdown.facts)
                Tag.small { HomePhrase.compactHint }
                Tag.div(.class("choices")) {
                    Component.closeButton()
                    Tag.button(.class("button primary"), .data("compacts")) { "Compact" }
                }
            })
    }

    func answer(_ call: Call) async throws -> HTTPResponse {
        let question = String(decoding: call.request.body, as: UTF8.self)
        return .html(HTML(markdown: ReplyMarkdown.prepared(try await sessions.answer(aside: question, in: call.id))))
    }
}
