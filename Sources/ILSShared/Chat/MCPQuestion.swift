import Foundation

/// What an MCP server asks the user, as the `toolInput` of a permission. All of it is untrusted.
package struct MCPQuestion: Sendable {
    /// One property of the server's schema.
    package struct Field: Sendable {
        package let key: String
        package let isRequired: Bool
        private let schema: JSONValue

        fileprivate init(key: String, schema: JSONValue, isRequired: Bool) {
            (self.key, self.schema, self.isRequired) = (key, schema, isRequired)
        }

        package var title: String { schema["title"]?.string ?? key }
        package var hint: String? { schema["description"]?.string }
        package var allowsSeveral: Bool { type == "array" }
        private var type: String? { schema["type"]?.string }

        /// Empty for a field that is typed.
        package var choices: [(value: String, title: String)] {
            if type == "boolean" { return [("true", "Yes"), ("false", "No")] }
            let list = allowsSeveral ? schema["items"] : schema
            let titled = (list?["oneOf"] ?? list?["anyOf"])?.array ?? []
            let names = list?["enumNames"]?.array?.compactMap(\.string) ?? []
            let plain = (list?["enum"]?.array ?? []).compactMap(\.string).enumerated().map {
                ($1, names.indices.contains($0) ? names[$0] : $1)
            }
            return plain
                + titled.compactMap { choice in choice["const"]?.string.map { ($0, choice["title"]?.string ?? $0) } }
        }

        /// Several choices come joined by a comma, so none may hold one.
        fileprivate var canBeShown: Bool {
            guard allowsSeveral else { return ["string", "number", "integer", "boolean"].contains(type) }
            return !choices.isEmpty && !choices.contains { $0.value.contains(", ") }
        }

        /// Nil if it was left empty and may be.
        fileprivate func value(of answer: String) throws(APIError) -> JSONValue? {
            let text = answer.trimmingCharacters(in: .whitespacesAndNewlines)
            guard !text.isEmpty else {
                if isRequired { throw refusal("needs an answer") }
                return nil
            }
            let picked = allowsSeveral ? text.components(separatedBy: ", ") : [text]
            guard choices.isEmpty || picked.allSatisfy(choices.map(\.value).contains) else {
                throw refusal("must be one of its choices")
            }
            switch type {
            case "boolean": return .bool(text == "true")
            case "array":
                try check(Double(picked.count), "minItems", "maxItems", unit: " choices")
                return .array(picked.map(JSONValue.string))
            case "string":
                try check(Double(text.unicodeScalars.count), "minLength", "maxLength", unit: " characters")
                return .string(text)
            default:
                guard let number = Double(text), number.isFinite, type == "number" || number == number.rounded() else {
                    throw refusal(type == "number" ? "must be a number, such as 2.5" : "must be a whole number")
                }
                try check(number, "minimum", "maximum", unit: "")
                return .number(number)
            }
        }

        private func check(_ amount: Double, _ least: String, _ most: String, unit: String) throws(APIError) {
            let shown = { (limit: Double) in String(format: "%g", limit) + unit }
            if let limit = schema[least]?.number, amount < limit { throw refusal("takes at least \(shown(limit))") }
            if let limit = schema[most]?.number, amount > limit { throw refusal("takes at most \(shown(limit))") }
        }

        private func refusal(_ reason: String) -> APIError { APIError(.validation, "“\(title.prefix(80))” \(reason).") }
    }

    package let server: String
    package let message: String
    /// The page to visit, in place of a form.
    package let link: URL?
    package let fields: [Field]
    /// False if neither a form nor a link can show it. It can then only be declined.
    package let canBeShown: Bool

    private static let fieldLimit = 50

    package init(_ input: JSONValue) {
        (server, message) = (input["server"]?.string ?? "", input["message"]?.string ?? "")
        let url = input["url"]?.string.flatMap(URL.init)
        // A name before an @ could pose as the host.
        let isWeb = ["http", "https"].contains(url?.scheme?.lowercased()) && url?.host != nil && url?.user == nil
        link = isWeb ? url : nil
        let properties = input["schema"]?["properties"]?.object ?? [:]
        let (order, required) = (input["order"]?.array ?? [], input["schema"]?["required"]?.array ?? [])
        let place = { (key: String) in order.firstIndex(of: .string(key)) ?? order.count }
        fields = properties.prefix(Self.fieldLimit).sorted { (place($0.key), $0.key) < (place($1.key), $1.key) }.map {
            Field(key: $0.key, schema: $0.value, isRequired: required.contains(.string($0.key)))
        }
        canBeShown =
            input["url"] != nil ? isWeb : properties.count <= Self.fieldLimit && fields.allSatisfy(\.canBeShown)
    }

    /// The answers, by key, in the types that the schema asks for. Throws a sentence that names the field at fault.
    package func content(from answers: [String: String]) throws(APIError) -> JSONValue {
        guard canBeShown else {
            throw APIError(.validation, "ILS cannot show this question, so it can only be declined.")
        }
        var content: [String: JSONValue] = [:]
        for field in fields { content[field.key] = try field.value(of: answers[field.key] ?? "") }
        return .object(content)
    }
}
