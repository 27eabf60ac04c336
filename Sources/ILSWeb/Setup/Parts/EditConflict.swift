import ILSGate
import ILSPresentation
import ILSShared

/// Saves an editor's text, unless the file has changed since it was opened. Then the user sees it and chooses.
enum EditConflict {
    static func field(revision: String?) -> HTML {
        Tag.input(.type("hidden"), .name("revision"), .value(revision ?? ""))
    }

    static func saving(
        _ call: Call, save: (_ revision: String) async throws -> Outcome,
        current: () async throws -> (text: String, revision: String)
    ) async throws -> Outcome {
        let revision = call.request.form["replaces"] ?? call.posted("revision")
        do {
            return try await save(revision)
        } catch let problem as APIError where problem.code == .conflict {
            guard let file = try? await current(), file.revision != revision else { throw problem }
            return .refuse(choice(text: file.text, revision: file.revision), because: problem)
        }
    }

    private static func choice(text: String, revision: String) -> HTML {
        Tag.div(.class("stack")) {
            Component.banner(Phrase.editConflict, tone: .error)
            Tag.pre(.class("command")) { text }
            Tag.div(.class("button-row")) {
                Tag.button(.class("button"), .type("button"), .data("discards")) { "Keep the file" }
                Tag.button(.class("button danger"), .name("replaces"), .value(revision)) { Phrase.overwrite }
            }
        }
    }
}
