/// The hooks of one settings file, and the events that Claude Code offers for them.
public struct HookList: Codable, Equatable, Sendable {
    public var events: [HookEvent]
    public var hooks: [Hook]
    /// Why no hook runs at present, if that is so.
    public var note: String?

    package init(events: [HookEvent], hooks: [Hook], note: String?) {
        (self.events, self.hooks, self.note) = (events, hooks, note)
    }
}

/// A moment at which Claude Code runs hooks.
public struct HookEvent: Codable, Hashable, Sendable {
    public var name: String
    public var summary: String
    /// Whether a hook can be limited by a `matcher`, such as a tool's name.
    public var supportsMatcher: Bool

    package init(name: String, summary: String, supportsMatcher: Bool) {
        (self.name, self.summary, self.supportsMatcher) = (name, summary, supportsMatcher)
    }
}

/// What a hook does, and when. Secrets in `action` are masked as `***`, and saving a mask keeps the real value.
public struct HookDefinition: Codable, Hashable, Sendable {
    public var event: String
    public var matcher: String?
    /// `command`, `prompt`, `agent` or `http`. A file can hold other types, which only the settings editor changes.
    public var type: String
    /// The command, the prompt or the URL.
    public var action: String
    /// In seconds.
    public var timeout: Double?

    public init(event: String, matcher: String? = nil, type: String = "command", action: String, timeout: Double? = nil)
    {
        (self.event, self.matcher, self.type, self.action, self.timeout) = (event, matcher, type, action, timeout)
    }
}

/// A hook in a settings file.
public struct Hook: Codable, Hashable, Identifiable, Sendable {
    /// Changes whenever the hook does, so that a stale form cannot overwrite it.
    public var id: String
    public var scope: ConfigScope
    public var projectId: String?
    public var definition: HookDefinition
    /// Why Claude Code ignores it, if it does.
    public var note: String?

    package init(id: String, scope: ConfigScope, projectId: String?, definition: HookDefinition) {
        (self.id, self.scope, self.projectId, self.definition) = (id, scope, projectId, definition)
    }
}
