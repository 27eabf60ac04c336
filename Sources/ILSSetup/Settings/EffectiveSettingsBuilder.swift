import ClaudeCode
import ILSCore
import ILSShared

/// Builds the effective settings by comparing Claude Code's report with the files as they are written.
struct EffectiveSettingsBuilder {
    let layers: [SettingsStack.Layer]
    let report: SettingsReport
    let isTrusted: Bool
    let reveals: Bool

    private static let dropped = "Claude Code ignores this. Check its spelling and its form."
    private static let droppedWithFile = "Claude Code ignores the whole file."

    func build() -> EffectiveSettings {
        var settings = EffectiveSettings()
        settings.notes = report.ignoredFiles.map(SecretText.masked)
        let (rules, ignoredRules) = self.rules
        settings.rules = rules
        settings.ignoredRules = ignoredRules.isEmpty ? nil : ignoredRules

        var ignored = layers.flatMap(ignoredValues)
        for var value in effectiveSettings {
            let isBlockedHook = report.hookProblem != nil && value.key.hasPrefix("hooks.") && value.scope != .managed
            if isBlockedHook { value.note = report.hookProblem }
            if isBlockedHook { ignored.append(value) } else { settings.values.append(value) }
        }
        settings.ignoredValues = ignored.isEmpty ? nil : ignored
        for layer in layers where !isAsked(layer) && (!layer.root.children.isEmpty || layer.problem != nil) {
            settings.notes.append("\(layer.file.path): \(SetupPlace.untrustedNote)")
        }
        return settings
    }

    private func isAsked(_ layer: SettingsStack.Layer) -> Bool { isTrusted || layer.location == .user }

    private var rules: (effective: [PermissionRule], ignored: [PermissionRule]) {
        let effective = Set(report.rules)
        var (used, ignored, written) = ([PermissionRule](), [PermissionRule](), Set<SettingsReport.Rule>())
        for layer in layers {
            let isVoid = !report.reading(of: layer.file, in: layer.location.scope).errors.isEmpty
            for rule in layer.rules {
                written.insert(rule)
                var shown = shown(rule, inFile: layer.file.path)
                if !effective.contains(rule) {
                    shown.note =
                        !isAsked(layer) ? SetupPlace.untrustedNote : isVoid ? Self.droppedWithFile : Self.dropped
                }
                if shown.note == nil { used.append(shown) } else { ignored.append(shown) }
            }
        }
        // Add managed rules, and those that Claude Code spells differently from the file.
        return (used + report.rules.filter { written.insert($0).inserted }.map { shown($0, inFile: "") }, ignored)
    }

    private func shown(_ rule: SettingsReport.Rule, inFile path: String) -> PermissionRule {
        let text = reveals ? rule.text : SecretPlaces.masked(rule: rule.text)
        return PermissionRule(id: rule.id(inFile: path), rule: text, behavior: rule.behavior, scope: rule.scope)
    }

    /// Objects merge, lists add up, and any other value replaces that of an earlier scope.
    private var effectiveSettings: [EffectiveValue] {
        var values: [String: [EffectiveValue]] = [:]
        for (scope, settings) in report.sources {
            let written = layers.last { $0.location.scope == scope }.map {
                Self.leaves(of: shown($0.root, at: []), at: [])
            }
            let writtenValues = Dictionary((written ?? []).map { ($0.key, $0.value) }) { $1 }
            for (key, json) in Self.leaves(of: shown(JSONNode(settings), at: []), at: []) where json != .array([]) {
                var value = EffectiveValue(key: key, value: json, scope: scope)
                if json.array == nil {
                    value.overrides = (values.removeValue(forKey: key) ?? []).flatMap { $0.overrides + [$0.scope] }
                    if let other = writtenValues[key], other != json {
                        value.note = "The file says \(JSONNode(other).oneLine), which Claude Code reads as this."
                    }
                }
                values[key, default: []].append(value)
            }
        }
        return values.sorted { $0.key < $1.key }.flatMap(\.value)
    }

    private func ignoredValues(in layer: SettingsStack.Layer) -> [EffectiveValue] {
        let reading = report.reading(of: layer.file, in: layer.location.scope)
        let note =
            !isAsked(layer) ? SetupPlace.untrustedNote : reading.errors.isEmpty ? Self.dropped : Self.droppedWithFile
        return reading.dropped(from: layer.root).flatMap { part in
            Self.leaves(of: shown(part.isElement ? .array([part.node]) : part.node, at: part.path), at: part.path).map {
                var value = EffectiveValue(key: $0.key, value: $0.value, scope: layer.location.scope)
                value.note = note
                return value
            }
        }
    }

    private func shown(_ node: JSONNode, at path: [String]) -> JSONNode {
        reveals ? node : SecretJSON.masked(node, at: path)
    }

    /// All but the permission rules, which are listed by themselves.
    private static func leaves(of node: JSONNode, at path: [String]) -> [(key: String, value: JSONValue)] {
        guard !PermissionRule.Behavior.all.contains(where: { path == SettingsStack.Layer.pathOfRules($0) }) else {
            return []
        }
        guard node.kind == .object else { return [(path.joined(separator: "."), node.value)] }
        return node.members.flatMap { leaves(of: $0, at: path + [$0.key]) }
    }
}

extension PermissionRule.Behavior {
    fileprivate static let all: [Self] = [.allow, .ask, .deny]
}

extension SettingsStack.Layer {
    /// The permission rules as they are written, without duplicates.
    package var rules: [SettingsReport.Rule] {
        var seen = Set<SettingsReport.Rule>()
        return PermissionRule.Behavior.all.flatMap { behavior in
            (root[Self.pathOfRules(behavior)]?.strings ?? []).map {
                SettingsReport.Rule(text: $0, behavior: behavior, scope: location.scope)
            }
        }.filter { seen.insert($0).inserted }
    }
}

extension SettingsReport.Rule {
    package func id(inFile path: String) -> String {
        Identifier.derived(from: "rule:\(path):\(behavior.rawValue):\(text)")
    }
}
