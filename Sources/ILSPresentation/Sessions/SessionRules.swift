import Foundation
import ILSShared

/// Validates a session's name and options. Each error names its field.
package enum SessionRules {
    package static let nameLimit = 200
    /// How many messages may wait behind the one that Claude is working on.
    package static let queueLimit = 100

    package static func check(name: String?, options: SessionOptions) throws(APIError) {
        if let name, name.unicodeScalars.count > nameLimit {
            throw APIError(.validation, "The name is longer than \(nameLimit) characters.")
        }
        try check(model: options.model, field: "model")
        try check(model: options.fallbackModel, field: "fallbackModel")
        if let fallback = options.fallbackModel, fallback == options.model {
            throw APIError(.validation, "The fallback (fallbackModel) must differ from the model.")
        }
        if let mode = options.permissionMode { try check(mode, field: "permissionMode") }
        if let effort = options.effort, effort.wholeMatch(of: /[a-z]{1,20}/) == nil {
            throw APIError(.validation, "The effort is not a level’s name. Use one such as high.")
        }
        if let budget = options.maxBudgetUSD, !(budget > 0 && budget.isFinite) {
            throw APIError(.validation, "The budget (maxBudgetUSD) must be more than 0.")
        }
        if let turns = options.maxTurns, turns < 1 {
            throw APIError(.validation, "The step limit (maxTurns) must be at least 1.")
        }
    }

    package static func check(_ mode: PermissionMode, field: String) throws(APIError) {
        guard PermissionMode.known.contains(mode) else {
            let known = PermissionMode.known.map(\.rawValue).joined(separator: ", ")
            throw APIError(.validation, "The \(field) must be one of \(known).")
        }
    }

    package static func check(prompt: String, attachments: [MessageAttachment]) throws(APIError) {
        if attachments.isEmpty, prompt.allSatisfy(\.isWhitespace) {
            throw APIError(.validation, "The prompt is empty. Type a message first.")
        }
        guard prompt.utf8.count <= 2 << 20 else { throw APIError(.tooLarge, "The prompt is over the limit of 2 MB.") }
        try check(attachments)
    }

    /// As Base64, this many bytes still fit into a request.
    package static let attachmentLimits = (count: 10, bytes: 22 << 20)

    package static func check(_ attachments: [MessageAttachment]) throws(APIError) {
        guard attachments.count <= attachmentLimits.count,
            attachments.map(\.data.count).reduce(0, +) <= attachmentLimits.bytes
        else {
            throw APIError(.tooLarge, Phrase.attachmentLimit)
        }
    }

    private static func check(model: String?, field: String) throws(APIError) {
        guard let model else { return }
        guard model.utf8.count <= 300, model.utf8.allSatisfy({ (0x21...0x7E).contains($0) }) else {
            throw APIError(.validation, "The \(field) is not a model's name. Use one such as sonnet.")
        }
    }
}
