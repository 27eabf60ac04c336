import ILSShared

/// Claude's to-do list.
public struct Checklist: Equatable, Sendable {
    public struct Item: Equatable, Identifiable, Sendable {
        public enum State: String, Sendable {
            case pending = "To do"
            case active = "In progress"
            case done = "Done"
        }

        public let id: String
        public var text: String
        public var state: State
    }

    public private(set) var items: [Item] = []

    public var title: String { "\(items.count { $0.state == .done }) of \(items.count) done" }

    /// Applies a to-do tool call. One tool writes the whole list, and two newer ones add and update items. Returns
    /// false for any other tool, and for an update to an item that was added before the loaded messages.
    mutating func apply(_ use: ToolUse, result: ToolResult?) -> Bool {
        guard result?.isError != true else { return false }
        switch use.name {
        case "TodoWrite":
            guard let todos = use.input["todos"]?.array, !todos.isEmpty else { return false }
            items = todos.enumerated().map {
                Item(id: "\($0)", text: $1["content"]?.string ?? "", state: Self.state($1) ?? .pending)
            }
        case "TaskCreate":
            guard let subject = use.input["subject"]?.string else { return false }
            let id = result?.content.firstMatch(of: /#(\d+)/).map { String($0.1) } ?? use.id
            items.removeAll { $0.id == id }
            items.append(Item(id: id, text: subject, state: .pending))
        case "TaskUpdate":
            guard let index = items.firstIndex(where: { $0.id == use.input["taskId"]?.string }) else { return false }
            items[index].text = use.input["subject"]?.string ?? items[index].text
            items[index].state = Self.state(use.input) ?? items[index].state
            if use.input["status"] == "deleted" { items.remove(at: index) }
        default: return false
        }
        return true
    }

    private static func state(_ json: JSONValue) -> Item.State? {
        ["pending": .pending, "in_progress": .active, "completed": .done][json["status"]?.string]
    }
}
