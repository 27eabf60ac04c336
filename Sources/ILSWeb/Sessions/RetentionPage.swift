import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// The retention page. It shows which transcripts survive Claude Code's clean-up, and can keep all of them.
struct RetentionPage {
    let overviews: OverviewSource
    let retention: TranscriptRetention

    func show(_ call: Call) async throws -> HTTPResponse {
        let keepsAll = await retention.preferences.keepAllTranscripts == true
        return try await Shell(title: "Session retention", place: .sessions, overviews: overviews).page {
            Tag.p(.class("hint")) { Phrase.keeping }
            Tag.form(.post, .action("/keeping"), .data("submits-on-change")) {
                Component.choice(Phrase.keepAll, hint: Phrase.keepAllHint, name: "keepAll", isOn: keepsAll)
            }
        }
    }

    /// Home asks once.
    static func question(_ text: String) -> HTML {
        Tag.form(.class("item"), .post, .action("/keeping?then=home")) {
            Tag.p { text }
            Tag.div(.class("choices")) {
                Tag.button(.class("button")) { "No" }
                Tag.button(.class("button primary"), .name("keepAll"), .value("on")) { Phrase.keepAll }
            }
        }
    }

    func save(_ call: Call) async throws -> String {
        _ = try await retention.update(Preferences(keepAllTranscripts: call.request.form["keepAll"] != nil))
        return call.text("then") == "home" ? "/" : "/keeping"
    }
}
