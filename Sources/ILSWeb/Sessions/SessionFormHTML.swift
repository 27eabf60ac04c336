import ILSPresentation
import ILSShared

extension SessionForm {
    init(posted fields: [String: String]) {
        self.init()
        name = fields["name"] ?? ""
        model = fields["model"] ?? ""
        fallbackModel = fields["fallbackModel"] ?? ""
        permissionMode = fields["permissionMode"].map(PermissionMode.init) ?? .default
        // Browsers send every line break as CRLF.
        systemPrompt = (fields["systemPrompt"] ?? "").replacing("\r\n", with: "\n")
        budget = fields["budget"] ?? ""
        maxTurns = fields["maxTurns"] ?? ""
    }

    func html(models: [Model], allowsBypass: Bool) -> HTML {
        let modes = PermissionMode.choices(allowsBypass: allowsBypass).map { (value: $0.rawValue, label: $0.label) }
        let named = models.filter { $0.id != "default" }.map { (value: $0.id, label: $0.name) }
        let hasAdvanced = ![fallbackModel, systemPrompt, budget, maxTurns].allSatisfy(\.isEmpty)
        return HTML {
            Component.field("Name") {
                Tag.input(
                    .name("name"), .value(name), .placeholder("Optional"),
                    .attribute("maxlength", "\(SessionRules.nameLimit)"))
            }
            Tag.div(.class("pair")) {
                Component.field("Model") { select("model", from: [("", "Your default")] + named, chosen: model) }
                Component.field("Permissions") {
                    select("permissionMode", from: modes, chosen: permissionMode.rawValue)
                }
            }
            Tag.details(.class("advanced"), .flag("open", hasAdvanced)) {
                Tag.summary { "More options" }
                advancedFields(models: named)
            }
        }
    }

    private func advancedFields(models: [(value: String, label: String)]) -> HTML {
        Tag.div(.class("stack")) {
            Component.field("System prompt", hint: "Added to Claude Code’s own instructions.") {
                Tag.textarea(.name("systemPrompt"), .attribute("rows", "3")) { systemPrompt }
            }
            Component.field("Fallback", hint: "The model to use while the first is overloaded.") {
                select("fallbackModel", from: [("", "None")] + models, chosen: fallbackModel)
            }
            Tag.div(.class("pair")) {
                Component.field("Budget in USD", hint: "For the whole session.") {
                    Tag.input(
                        .name("budget"), .value(budget), .attribute("inputmode", "decimal"), .placeholder("No limit"))
                }
                Component.field("Most turns", hint: "Model calls for each prompt.") {
                    Tag.input(
                        .name("maxTurns"), .value(maxTurns), .attribute("inputmode", "numeric"),
                        .placeholder("No limit"))
                }
            }
        }
    }

    /// A value that was set through the API stays on offer, so that saving the form does not lose it.
    private func select(_ name: String, from choices: [(value: String, label: String)], chosen: String) -> HTML {
        Tag.select(.name(name)) {
            for choice in choices + (choices.contains { $0.value == chosen } ? [] : [(chosen, chosen)]) {
                Tag.option(.value(choice.value), .flag("selected", choice.value == chosen)) { choice.label }
            }
        }
    }
}
