import ILSShared

/// A settings file or a CLAUDE.md in the editor. The quick settings read and edit the same text, and save nothing.
public struct ConfigDraft: Equatable, Sendable {
    public let saved: ConfigText
    public var text: String

    public init(_ saved: ConfigText) {
        self.saved = saved
        text = saved.text
    }

    /// Browsers send every line break as CRLF, which is no change.
    public var hasUnsavedChanges: Bool { TextEncoding.text(of: Array(text.utf8)) != saved.text }

    /// The problem that can be found locally; the server also checks types. The quick settings work only if it is nil.
    public var syntaxProblem: TextProblem? {
        do {
            _ = try JSONDocument(text: text)
            return nil
        } catch {
            return error
        }
    }

    /// Empty if this file names none.
    public var model: String {
        get { root?["model"]?.string ?? "" }
        set { edit { try $0.set(["model"], to: newValue.isEmpty ? nil : .string(newValue)) } }
    }

    /// On unless the file says otherwise.
    public var thinks: Bool {
        get { root?["alwaysThinkingEnabled"]?.bool ?? true }
        set { if newValue != thinks { edit { try $0.set(["alwaysThinkingEnabled"], to: .bool(newValue)) } } }
    }

    /// Whether commits and pull requests name Claude as co-author.
    public var attributes: Bool {
        get {
            guard let attribution = root?["attribution"] else { return root?["includeCoAuthoredBy"]?.bool ?? true }
            return attribution.bool ?? (attribution["commit"]?.string != "")
        }
        set { if newValue != attributes { edit { try Self.setAttribution(newValue, in: &$0) } } }
    }

    /// Also offers the file's model, if Claude Code does not list it.
    public func modelChoices(_ models: [ClaudeModel]) -> [Choice] {
        Choice.models(models, none: "Not set here", chosen: model)
    }

    private var root: JSONNode? { try? JSONDocument(text: text).root }

    /// Leaves the text unchanged if it does not parse.
    private mutating func edit(_ change: (inout JSONDocument) throws -> Void) {
        guard var document = try? JSONDocument(text: text), (try? change(&document)) != nil else { return }
        text = document.text
    }

    /// Empty strings turn attribution off in every Claude Code version that has the setting. `false` would make older
    /// versions reject the whole file.
    private static func setAttribution(_ isOn: Bool, in settings: inout JSONDocument) throws {
        guard settings.root["attribution"] != nil || settings.root["includeCoAuthoredBy"] == nil else {
            return try settings.set(["includeCoAuthoredBy"], to: .bool(isOn))
        }
        if settings.root["attribution"]?.kind != .object { try settings.set(["attribution"], to: nil) }
        for path in [["attribution", "commit"], ["attribution", "pr"]] where !isOn || settings.root[path]?.string == ""
        {
            try settings.set(path, to: isOn ? nil : .string(""))
        }
        try settings.removeIfEmpty(["attribution"])
        if isOn, settings.root["includeCoAuthoredBy"] != nil {
            try settings.set(["includeCoAuthoredBy"], to: .bool(true))
        }
    }
}
