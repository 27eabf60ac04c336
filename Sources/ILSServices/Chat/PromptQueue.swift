import ClaudeCode

/// The acknowledged messages that Claude has not finished with, oldest first.
///
/// Only one at a time waits inside the CLI. Several there would be merged into one row, and all ids but one lost.
struct PromptQueue {
    struct Item {
        enum Stage { case waiting, written, taken }

        let id: String
        let text: String
        let pictures: [Picture]
        var stage = Stage.waiting
    }

    private(set) var items: [Item] = []

    var isEmpty: Bool { items.isEmpty }

    mutating func append(id: String, text: String, pictures: [Picture]) {
        items.append(Item(id: id, text: text, pictures: pictures))
    }

    /// The message to write to the CLI now, if any.
    mutating func nextToWrite() -> Item? {
        guard let index = items.firstIndex(where: { $0.stage != .taken }), items[index].stage == .waiting else {
            return nil
        }
        items[index].stage = .written
        return items[index]
    }

    mutating func markTaken(_ id: String) {
        if let index = items.firstIndex(where: { $0.id == id }) { items[index].stage = .taken }
    }

    mutating func remove(where fits: (Item) -> Bool) -> [Item] {
        defer { items.removeAll(where: fits) }
        return items.filter(fits)
    }
}
