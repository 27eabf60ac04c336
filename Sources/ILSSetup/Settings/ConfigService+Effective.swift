import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

extension ConfigService {
    /// Every value and permission rule that Claude Code says it uses, and what else the files hold.
    package func effective(projectID: String? = nil, revealing: Bool = false) async throws -> EffectiveSettings {
        let place = try await resolver.place(projectID)
        let layers = await offload { SettingsStack(home: claudeHome, folder: place.folder).layers }
        try await recorder.noticeChanges(to: layers.map(\.file))
        // Also records the trust in Claude Code, without which it would leave out the project's allow rules.
        if let folder = place.trustedFolder { try await trust.require(folder.path) }
        let report: SettingsReport
        do {
            report = try await inspector.report(in: place.trustedFolder)
        } catch let failure as ClaudeProgram.Failure {
            throw APIError(.upstream, "Claude Code could not be asked for its settings. \(failure)")
        }
        return await offload {
            EffectiveSettingsBuilder(layers: layers, report: report, isTrusted: place.isTrusted, reveals: revealing)
                .build()
        }
    }

    package func removeRule(_ id: String, projectID: String? = nil) async throws {
        let id = try Identifier.parse(id, as: "id")
        let folder = try await resolver.place(projectID).folder
        for layer in await offload({ SettingsStack(home: claudeHome, folder: folder).layers }) {
            guard let rule = layer.rules.first(where: { $0.id(inFile: layer.file.path) == id }) else { continue }
            let summary = "Removed the \(rule.behavior.rawValue) rule \(SecretPlaces.masked(rule: rule.text))"
            return try await recorder.editJSON(layer.file, as: ChangeDraft(.settings, summary, path: layer.file.path)) {
                try $0.set(.string(rule.text), isListed: false, at: SettingsStack.Layer.pathOfRules(rule.behavior))
            }
        }
        throw APIError(.notFound, "None of your settings files has a permission rule with this id.")
    }
}
