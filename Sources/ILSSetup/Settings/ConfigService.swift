import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSHistory
import ILSShared

/// Reads and saves the settings files and CLAUDE.md.
package struct ConfigService: Sendable {
    let resolver: SetupResolver
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let trust: TrustService
    let chat: ChatService
    let recorder: ChangeRecorder

    package func settings(scope: ConfigScope? = nil, projectID: String? = nil, revealing: Bool = false) async throws
        -> ConfigText
    {
        let place = try await resolver.place(projectID)
        let location = try place.location(scope)
        let (opened, bytes) = try await open(claudeHome.settings(at: location), at: location, in: place)
        var config = opened
        let text = Self.editorText(of: bytes)
        config.text = revealing ? text : await offload { SecretJSON.masked(text) }
        config.content = try? JSONDocument(text: config.text).root.value
        // Masking shifts columns, so problem positions refer to the masked text.
        let shown = TextEncoding.isUTF8(bytes) ? Array(config.text.utf8) : bytes
        let isAsked = place.isTrusted || location == .user
        let validation = await check(text, shownAs: shown, asksClaude: isAsked).validation
        config.note = config.note ?? validation.note
        config.isValid = validation.isValid
        if !validation.isValid { (config.errors, config.problems) = (validation.errors, validation.problems) }
        return config
    }

    /// In an untrusted folder, only the syntax is checked until the text is saved.
    package func validate(_ update: ConfigUpdate) async throws -> ConfigValidation {
        let text = try Self.text(of: update)
        let isAsked = try await [nil, .user].contains(update.scope) ? true : resolver.place(update.projectId).isTrusted
        return await check(text, asksClaude: isAsked).validation
    }

    /// Refuses a text that Claude Code would ignore, or in which it would drop something that it does not drop today.
    package func saveSettings(_ update: ConfigUpdate) async throws -> ConfigText {
        let location = try await resolver.place(update.projectId).location(update.scope)
        let file = claudeHome.settings(at: location)
        let old = TextEncoding.text(of: await offload { try? file.read() } ?? [])
        let typed = try Self.text(of: update)
        // A mask that cannot be restored is rejected below, after the check for a conflict, which would explain it.
        let real = (try? SecretJSON.unmasked(typed, from: old)) ?? typed
        let (validation, isVoid) = await check(real, shownAs: Array(typed.utf8), asksClaude: true)
        var problems = validation.problems
        if !isVoid, !problems.isEmpty {
            for known in await check(old, asksClaude: true).validation.problems {
                if let index = problems.firstIndex(where: { $0.message == known.message }) {
                    problems.remove(at: index)
                }
            }
        }
        if let problem = problems.first {
            throw APIError(.validation, "The \(update.text == nil ? "content" : "text") is not valid. \(problem)")
        }
        let draft = ChangeDraft(.settings, "Edited the \(location.scope.rawValue) settings", path: file.path)
        try await recorder.edit(file, as: draft) { old in
            try ConfigWriter.expect(update.revision, of: old, at: file.path)
            return try Self.apply(update, to: old, at: file.path)
        }
        await chat.reloadExtensions()
        return try await settings(scope: update.scope, projectID: update.projectId)
    }

    package func instructions(scope: ConfigScope? = nil, projectID: String? = nil) async throws -> ConfigText {
        let place = try await resolver.place(projectID)
        let location = try place.location(scope)
        let file = await offload { claudeHome.instructions(at: location) }
        return try await open(file, at: location, in: place).config
    }

    package func saveInstructions(_ update: ConfigUpdate) async throws -> ConfigText {
        guard let text = update.text else { throw APIError(.validation, "The field text is missing.") }
        let location = try await resolver.place(update.projectId).location(update.scope)
        let file = await offload { claudeHome.instructions(at: location) }
        let draft = ChangeDraft(.settings, "Edited the \(location.scope.rawValue) CLAUDE.md", path: file.path)
        try await recorder.edit(file, as: draft) { old in
            try ConfigWriter.expect(update.revision, of: old, at: file.path)
            return try ConfigWriter.bytes(of: text, replacing: old, at: file.path)
        }
        return try await instructions(scope: update.scope, projectID: update.projectId)
    }

    /// The caller has checked that the user may edit this path.
    package func document(at path: String) async throws -> ConfigText {
        let bytes = try await explainingErrors(of: path) {
            try await offload { try ClaudeFile(document: path).read() ?? [] }
        }
        return ConfigText(
            scope: .user, path: path, text: TextEncoding.text(of: bytes), revision: ConfigWriter.revision(of: bytes))
    }

    package func save(_ edit: FileEdit, toDocument path: String) async throws -> ConfigText {
        let draft = ChangeDraft(.settings, "Edited \(Folder(path: path).name)", path: path)
        try await recorder.edit(ClaudeFile(document: path), as: draft) { old in
            try ConfigWriter.expect(edit.revision, of: old, at: path)
            return try ConfigWriter.bytes(of: edit.text, replacing: old, at: path)
        }
        return try await document(at: path)
    }

    private func open(
        _ file: ClaudeFile, at location: ConfigLocation, in place: SetupPlace
    ) async throws -> (config: ConfigText, bytes: [UInt8]) {
        try await recorder.noticeChanges(to: [file])
        let bytes = try await explainingErrors(of: file.path) { try await offload { try file.read() ?? [] } }
        var config = ConfigText(
            scope: location.scope, path: file.path, text: TextEncoding.text(of: bytes),
            revision: ConfigWriter.revision(of: bytes))
        if location != .user, !place.isTrusted { config.note = SetupPlace.untrustedNote }
        if !TextEncoding.isUTF8(bytes) { config.note = "This file is not UTF-8, so Claude Code misreads it." }
        return (config, bytes)
    }

    /// Problem positions refer to `shown`, which is the text with its secrets masked. `isVoid` says whether Claude Code
    /// would ignore the whole file.
    private func check(_ text: String, shownAs shown: [UInt8]? = nil, asksClaude: Bool) async -> (
        validation: ConfigValidation, isVoid: Bool
    ) {
        let document: JSONDocument
        do { document = try JSONDocument(shown ?? Array(text.utf8)) } catch { return (ConfigValidation([error]), true) }
        guard asksClaude else { return (ConfigValidation([], note: SetupPlace.untrustedNote), false) }
        do {
            let real = try JSONDocument(text: text)
            let reading = try await inspector.reading(of: real.root)
            return (ConfigValidation(reading.problems(in: real, placedIn: document)), !reading.errors.isEmpty)
        } catch {
            let note =
                "Only the syntax was checked, since Claude Code could not be asked. \(APIError.sentence(for: error))"
            return (ConfigValidation([], note: note), false)
        }
    }

    private static func editorText(of bytes: [UInt8]) -> String {
        bytes.isEmpty ? "{}\n" : TextEncoding.text(of: bytes)
    }

    private static func text(of update: ConfigUpdate) throws -> String {
        guard let text = update.text ?? update.content.map({ JSONNode($0).indented }) else {
            throw APIError(.validation, "The field text or content is missing.")
        }
        return text
    }

    private static func apply(_ update: ConfigUpdate, to old: [UInt8]?, at path: String) throws -> [UInt8] {
        let text = try SecretJSON.unmasked(text(of: update), from: TextEncoding.text(of: old ?? []))
        // A broken file may be replaced only by a client that has read it and sends back the fixed text.
        let mayBeBroken = update.text != nil && update.revision != nil
        var document = try JSONDocument(mayBeBroken ? [] : old ?? [])
        guard update.text == nil else { return try ConfigWriter.bytes(of: text, replacing: old, at: path) }
        try document.update([], to: JSONDocument(text: text).root)
        return document.bytes
    }
}
