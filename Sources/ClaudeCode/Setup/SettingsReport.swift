import ILSShared

/// The effective settings, permission rules and hook policy that Claude Code reports for a folder.
package struct SettingsReport: Sendable {
    package struct Rule: Hashable, Sendable {
        package let text: String
        package let behavior: PermissionRule.Behavior
        package let scope: ConfigScope

        package init(text: String, behavior: PermissionRule.Behavior, scope: ConfigScope) {
            self.text = text
            self.behavior = behavior
            self.scope = scope
        }
    }

    private static let scopes: [String?: ConfigScope] = [
        "userSettings": .user, "projectSettings": .project, "localSettings": .local, "policySettings": .managed,
    ]

    /// The settings that it takes from each scope, from lowest to highest precedence.
    package let sources: [(scope: ConfigScope, settings: JSONValue)]
    package let rules: [Rule]
    /// Why the user's and the project's hooks do not run, if they do not.
    package let hookProblem: String?
    package let hookEvents: [HookEvent]
    private let errors: [(file: String, error: SettingsReading.Error)]

    /// From the replies to `get_settings`, `list_permission_rules` and `get_hooks_listing`.
    init(settings: JSONValue, rules: JSONValue, hooks: JSONValue) {
        sources = (settings["sources"]?.array ?? []).compactMap { source in
            Self.scopes[source["source"]?.string].map { ($0, source["settings"] ?? [:]) }
        }
        errors = (settings["errors"]?.array ?? []).map {
            ($0["file"]?.string ?? "", .init(path: $0["path"]?.string ?? "", message: $0["message"]?.string ?? ""))
        }
        self.rules = (rules["state"]?["rules"]?.array ?? []).compactMap { rule in
            guard let scope = Self.scopes[rule["source"]?.string], let text = rule["rule"]?.string,
                let behavior = rule["behavior"]?.string, rule["notInEffect"] == nil || rule["notInEffect"] == false
            else { return nil }
            return Rule(text: text, behavior: .init(rawValue: behavior), scope: scope)
        }
        hookEvents = (hooks["eventCatalog"]?.array ?? []).map {
            HookEvent(
                name: $0["name"]?.string ?? "", summary: $0["summary"]?.string ?? "",
                supportsMatcher: $0["supportsMatcher"] == true)
        }
        let policy = hooks["policy"]
        hookProblem =
            if policy?["disabledByPolicy"] == true {
                "Your organisation’s policy switches off all hooks."
            } else if policy?["managedOnly"] == true || policy?["pluginOnly"] == true {
                "Your organisation’s policy forbids hooks of your own."
            } else if sources.compactMap({ $0.settings["disableAllHooks"]?.bool }).last == true {
                "`disableAllHooks` in the settings switches off every hook."
            } else {
                nil
            }
    }

    /// One sentence for each file that it ignores.
    package var ignoredFiles: [String] {
        var seen: Set<String> = []
        return errors.filter { seen.insert($0.file).inserted }.map { "Claude Code ignores \($0.file). \($0.error)" }
    }

    package func reading(of file: ClaudeFile, in scope: ConfigScope) -> SettingsReading {
        let own = errors.filter { $0.file == file.path }.map(\.error)
        return SettingsReading(accepted: own.isEmpty ? sources.last { $0.scope == scope }?.settings : nil, errors: own)
    }
}
