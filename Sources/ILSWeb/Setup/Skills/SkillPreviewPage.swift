import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// What installing a skill would bring. The page comes at once, and then has the repository cloned.
struct SkillPreviewPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let skillInstaller: SkillInstaller

    private static let fileLimit = 200

    static func link(to installation: SkillInstallation) -> String { installation.link("/skills/preview") }

    func show(_ call: Call) async throws -> HTTPResponse {
        let wanted = call.skillInstallation
        return try await SetupFrame(wanted.repository, in: .skills, back: "/skills/discover", overviews: overviews).page
        {
            Tag.form(.class("stack"), .post, .action(Self.link(to: wanted)), .data("acts"), .data("at-once")) {
                Tag.button(.class("button")) { "Fetch the preview" }
            }
        }
    }

    func fetch(_ call: Call) async throws -> Outcome {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let preview = try await skillInstaller.preview(call.skillInstallation)
        return .show(
            Tag.div(.class("stack")) {
                if preview.skillPaths.count > 1 { picker(of: preview) }
                preview.skill.headerHTML
                preview.skill.documentHTML
                files(preview.files)
                Component.banner(Phrase.skillCaution, tone: .warning)
                form(for: preview, in: selection)
            })
    }

    func install(_ call: Call) async throws -> Outcome {
        var wanted = call.skillInstallation
        (wanted.scope, wanted.projectId) = call.destination
        // The preview checked only the user's skills, so consent to overwrite applies only to that scope.
        if wanted.scope != .user { wanted.overwrite = false }
        let skill = try await skillInstaller.install(wanted)
        return .go(to: address("/skills/\(skill.id)", ["projectId": wanted.projectId]))
    }

    private func picker(of preview: SkillPreview) -> HTML {
        Tag.form(.action("/skills/preview"), .data("navigates")) {
            Tag.input(.type("hidden"), .name("repository"), .value(preview.installation.repository))
            Component.field("\(Wording.count(preview.skillPaths.count, "skill")) in this repository") {
                Component.select(
                    "path", preview.skillPaths.map { Choice(id: $0, label: $0) }, chosen: preview.skillPath)
            }
        }
    }

    private func files(_ names: [String]) -> HTML {
        let rest = names.count > Self.fileLimit ? ["and \(names.count - Self.fileLimit) more"] : []
        return HTML {
            Component.sectionTitle(Wording.count(names.count, "file"))
            Tag.pre(.class("command")) { (names.prefix(Self.fileLimit) + rest).joined(separator: "\n") }
        }
    }

    private func form(for preview: SkillPreview, in selection: ScopeSelection) -> HTML {
        Tag.form(.class("stack"), .post, .action(preview.installation.link("/skills/install")), .data("acts")) {
            selection.destinationFields([.user, .project])
            Tag.div(.data("problem-slot"))
            Tag.button(.class("button primary")) {
                Tag.span(.data("for-scope", "user")) { preview.actionLabel }
                Tag.span(.data("for-scope", "project")) { "Install in the project" }
            }
        }
    }
}

extension SkillInstallation {
    /// `Call.skillInstallation` reads it back.
    func link(_ path: String) -> String {
        let replaces = overwrite == true ? "true" : nil
        return address(path, ["repository": repository, "path": skillPath, "commit": commit, "replaces": replaces])
    }
}

extension Call {
    var skillInstallation: SkillInstallation {
        var installation = SkillInstallation(repository: text("repository") ?? "", skillPath: text("path"))
        (installation.commit, installation.overwrite) = (text("commit"), text("replaces") == "true")
        return installation
    }
}
