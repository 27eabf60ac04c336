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
    /// Empty for the user's default.
    public var effort = ""
    public var fastMode = false
    public var continuesAfterLimit = false
    /// Only for a new session.
    public var usesWorktree = false
    /// With a worktree. Empty for the defaults.
    public var branch = ""
    public var base = ""

    public init() {}

    public init(_ session: Session) {
        self.init(
            SessionOptions(
                model: session.model, fallbackModel: session.fallbackModel, permissionMode: session.permissionMode,
                systemPrompt: session.systemPrompt, maxBudgetUSD: session.maxBudgetUSD, maxTurns: session.maxTurns,
                effort: session.effort, fastMode: session.fastMode, continuesAfterLimit: session.continuesAfterLimit))
        name = session.name ?? ""
    }

    init(_ options: SessionOptions) {
        model = options.model ?? ""
        fallbackModel = options.fallbackModel ?? ""
        permissionMode = options.permissionMode
        systemPrompt = options.systemPrompt ?? ""
        budget = options.maxBudgetUSD.map { String($0) } ?? ""
        maxTurns = options.maxTurns.map(String.init) ?? ""
        effort = options.effort ?? ""
        (fastMode, continuesAfterLimit) = (options.fastMode == true, options.continuesAfterLimit == true)
    }

    /// The levels of the chosen model. The chosen level is included in any case, so that saving does not lose it.
    public func effortChoices(from models: [ClaudeModel]) -> [Choice] {
        let levels = (chosenModel(in: models) ?? models.first)?.effortLevels ?? []
        return [Choice(id: "", label: "Your default")]
            + (levels + (effort.isEmpty || levels.contains(effort) ? [] : [effort])).map { Choice(id: $0, label: $0) }
    }

    public func offersFastMode(among models: [ClaudeModel]) -> Bool {
        fastMode || chosenModel(in: models)?.supportsFastMode == true
    }

    private func chosenModel(in models: [ClaudeModel]) -> ClaudeModel? {
        models.first { $0.id == (model.isEmpty ? "default" : model) } ?? models.first { $0.resolvedId == model }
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
            maxBudgetUSD: try parsedBudget(), maxTurns: try parsedTurns(), effort: effort,
            fastMode: fastMode ? true : nil,
            continuesAfterLimit: continuesAfterLimit ? true : nil)
        var change = SessionChange(name: name, options: options)
        if options.maxBudgetUSD == nil { change.unset.append(.maxBudgetUSD) }
        if options.maxTurns == nil { change.unset.append(.maxTurns) }
        if !fastMode, session?.fastMode == true { change.unset.append(.fastMode) }
        if !continuesAfterLimit { change.unset.append(.continuesAfterLimit) }
        return change
    }

    /// With `trust`, the user has agreed to trust the folder.
    package func request(in path: String?, trust: Bool = false) throws(APIError) -> NewSession {
        var request = NewSession(path: path, settings: try change())
        request.worktree = usesWorktree
        let given = { (text: String) in
            usesWorktree && !text.allSatisfy(\.isWhitespace) ? text.trimmingCharacters(in: .whitespaces) : nil
        }
        (request.branch, request.base) = (given(branch), given(base))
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
