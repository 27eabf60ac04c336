/// The dashboard's counts. Skills, servers and plugins are the user's own, without those of single projects.
public struct Stats: Codable, Equatable, Sendable {
    public struct Projects: Codable, Equatable, Sendable {
        public var total = 0
    }

    public struct Active: Codable, Equatable, Sendable {
        public var total = 0
        public var active = 0
    }

    public struct Servers: Codable, Equatable, Sendable {
        public var total = 0
        /// Those that passed their latest check.
        public var healthy = 0
    }

    public struct Plugins: Codable, Equatable, Sendable {
        public var total = 0
        public var enabled = 0
    }

    public var projects = Projects()
    public var sessions = Active()
    public var skills = Active()
    public var mcpServers = Servers()
    public var plugins = Plugins()

    package init() {}
}
