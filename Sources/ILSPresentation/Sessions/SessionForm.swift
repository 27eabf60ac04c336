import Foundation
import ILSShared

/// The fields for a session's name and options, as they are typed.
package struct SessionForm: Equatable, Sendable {
    package var name = ""
    /// Empty for the user's default.
    package var model = ""
    package var fallbackModel = ""
    package var permissionMode = PermissionMode.default
    package var systemPrompt = ""
    package var budget = ""
    package var maxTurns = ""

    package init() {}

    package init(_ session: Session) {
        name = session.name ?? ""
        model = session.model ?? ""
        fallbackModel = session.fallbackModel ?? ""
        permissionMode = session.permissionMode
        systemPrompt = session.systemPrompt ?? ""
        budget = session.maxBudgetUSD.map { String($0) } ?? ""
        maxTurns = session.maxTurns.map(String.init) ?? ""
    }

    /// Sets every option, so that an emptied field removes its value.
    package func change() throws(APIError) -> SessionChange {
        let options = SessionOptions(
            model: model, fallbackModel: fallbackModel, permissionMode: permissionMode, systemPrompt: systemPrompt,
            maxBudgetUSD: try parsedBudget(), maxTurns: try parsedTurns())
        var change = SessionChange(name: name, options: options)
        change.unset = [options.maxBudgetUSD == nil ? .maxBudgetUSD : nil, options.maxTurns == nil ? .maxTurns : nil]
            .compactMap { $0 }
        return change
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
        guard let value = Int(text) else { throw APIError(.validation, "Give the limit of turns as a whole number.") }
        return value
    }
}
