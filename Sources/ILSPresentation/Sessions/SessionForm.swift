import Foundation
import ILSShared

/// The fields for a session's name and options, as they are typed.
public struct SessionForm: Equatable, Sendable {
    public var name = ""
    /// Empty for the user's default.
    public var model = ""
    public var fallbackModel = ""
    /// Nil means the user's default, which is allowed only for a new session.
    public var permissionMode: PermissionMode?
    public var systemPrompt = ""
    public var budget = ""
    public var maxTurns = ""
    /// Only for a new session.
    public var usesWorktree = false

    public init() {}

    public init(_ session: Session) {
        name = session.name ?? ""
        model = session.model ?? ""
        fallbackModel = session.fallbackModel ?? ""
        permissionMode = session.permissionMode
        systemPrompt = session.systemPrompt ?? ""
        budget = session.maxBudgetUSD.map { String($0) } ?? ""
        maxTurns = session.maxTurns.map(String.init) ?? ""
    }

    public func modelChoices(from models: [ClaudeModel]) -> [Choice] {
        Choice.models(models, none: "Your default", chosen: model)
    }

    public func fallbackChoices(from models: [ClaudeModel]) -> [Choice] {
        Choice.models(models, none: "None", chosen: fallbackModel)
    }

    /// The id of the chosen one of `modeChoices`.
    public var modeChoice: String {
        get { permissionMode?.rawValue ?? "" }
        set { permissionMode = newValue.isEmpty ? nil : PermissionMode(rawValue: newValue) }
    }

    func modes(allowsBypass: Bool) -> [PermissionMode] {
        PermissionMode.known.filter { allowsBypass || $0 != .bypassPermissions || $0 == permissionMode }
    }

    public func modeChoices(allowsBypass: Bool, isNew: Bool) -> [Choice] {
        (isNew ? [Choice(id: "", label: "Your default")] : [])
            + modes(allowsBypass: allowsBypass).map { Choice(id: $0.rawValue, label: $0.label) }
    }

    /// Sets every option, so that clearing a field removes its value. For an external session, only the name changes.
    package func change(for session: Session? = nil) throws(APIError) -> SessionChange {
        guard session?.hasOptions != false else { return SessionChange(name: name) }
        let options = SessionOptions(
            model: model, fallbackModel: fallbackModel, permissionMode: permissionMode, systemPrompt: systemPrompt,
            maxBudgetUSD: try parsedBudget(), maxTurns: try parsedTurns())
        var change = SessionChange(name: name, options: options)
        change.unset = [options.maxBudgetUSD == nil ? .maxBudgetUSD : nil, options.maxTurns == nil ? .maxTurns : nil]
            .compactMap { $0 }
        return change
    }

    /// With `trust`, the user has agreed to trust the folder.
    package func request(in path: String?, trust: Bool = false) throws(APIError) -> NewSession {
        var request = NewSession(path: path, settings: try change())
        request.worktree = usesWorktree
        request.trust = trust
        request.needsTrust = true
        return request
    }

    private func parsedBudget() throws(APIError) -> Double? {
        let text = budget.filter { !$0.isWhitespace && $0 != "$" }
        guard !text.isEmpty else { return nil }
        // Many keyboards offer only a decimal comma. With three digits after it, it could also mark thousands.
        let isAmbiguous = text.split(separator: ",").dropFirst().last?.count == 3
        guard !isAmbiguous, let value = Double(text.replacingOccurrences(of: ",", with: ".")) else {
            throw APIError(.validation, "Give the budget as a number of dollars, such as 2.50.")
        }
        return value
    }

    private func parsedTurns() throws(APIError) -> Int? {
        let text = maxTurns.filter { !$0.isWhitespace }
        guard !text.isEmpty else { return nil }
        guard let value = Int(text) else { throw APIError(.validation, "Give the step limit as a whole number.") }
        return value
    }
}
