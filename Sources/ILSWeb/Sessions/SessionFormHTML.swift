import ILSPresentation
import ILSShared

extension SessionForm {
    init(posted fields: [String: String]) {
        self.init()
        name = fields["name"] ?? ""
        model = fields["model"] ?? ""
        fallbackModel = fields["fallbackModel"] ?? ""
        modeChoice = fields["permissionMode"] ?? ""
        // Browsers send every line break as CRLF.
        systemPrompt = (fields["systemPrompt"] ?? "").replacing("\r\n", with: "\n")
        budget = fields["budget"] ?? ""
        maxTurns = fields["maxTurns"] ?? ""
        usesWorktree = fields["worktree"] != nil
        (branch, base) = (fields["branch"] ?? "", fields["base"] ?? "")
        effort = fields["effort"] ?? ""
        (fastMode, continuesAfterLimit) = (fields["fastMode"] != nil, fields["continuesAfterLimit"] != nil)
    }

    var nameField: HTML {
        Component.field("Name") {
            Tag.input(
                .name("name"), .value(name), .placeholder("Optional"),
                .attribute("maxlength", "\(SessionRules.nameLimit)"))
        }
    }

    func html(models: [ClaudeModel], allowsBypass: Bool, isNew: Bool = false, hasName: Bool = true) -> HTML {
        let modes = modeChoices(allowsBypass: allowsBypass, isNew: isNew)
        let hasAdvanced =
            ![fallbackModel, systemPrompt, budget, maxTurns, effort].allSatisfy(\.isEmpty) || fastMode
            || continuesAfterLimit
        return HTML {
            if hasName { nameField }
            Tag.div(.class("pair")) {
                Component.field("Model") { select("model", from: modelChoices(from: models), chosen: model) }
                Component.field("Permissions") {
                    select("permissionMode", from: modes, chosen: modeChoice)
                }
            }
            Tag.details(.class("advanced"), .flag("open", hasAdvanced)) {
                Tag.summary { Phrase.moreOptions }
                advancedFields(models: models)
            }
        }
    }

    private func advancedFields(models: [ClaudeModel]) -> HTML {
        Tag.div(.class("stack")) {
            Component.field("Effort") { select("effort", from: effortChoices(from: models), chosen: effort) }
            if offersFastMode(among: models) {
                Component.choice(Phrase.fastMode, hint: Phrase.fastModeHint, name: "fastMode", isOn: fastMode)
            }
            Component.choice(
                Phrase.continuesAfterLimit, hint: Phrase.continuesAfterLimitHint, name: "continuesAfterLimit",
                isOn: continuesAfterLimit)
            Component.field(Phrase.systemPromptTitle, hint: Phrase.systemPrompt) {
                Tag.textarea(.name("systemPrompt"), .attribute("rows", "3")) { systemPrompt }
            }
            Component.field("Fallback", hint: "The model to use while the first is overloaded.") {
                select("fallbackModel", from: fallbackChoices(from: models), chosen: fallbackModel)
            }
            Tag.div(.class("pair")) {
                Component.field(Phrase.budget, hint: "For the whole session.") {
                    Tag.input(
                        .name("budget"), .value(budget), .attribute("inputmode", "decimal"),
                        .placeholder(Phrase.noLimit))
                }
                Component.field(Phrase.stepLimit, hint: "Model calls for each message.") {
                    Tag.input(
                        .name("maxTurns"), .value(maxTurns), .attribute("inputmode", "numeric"),
                        .placeholder(Phrase.noLimit))
                }
            }
        }
    }

    private func select(_ name: String, from choices: [Choice], chosen: String) -> HTML {
        Tag.select(.name(name)) { Component.options(choices, chosen: chosen) }
    }
}
