import Foundation
import ILSShared

/// The filters above the list of sessions.
public enum SessionScope: String, CaseIterable, Codable, Identifiable, Sendable {
    case all, active, pinned, terminal, ils, archived

    public var id: Self { self }
    public var label: String {
        switch self {
        case .terminal: "External"
        case .ils: "ILS"
        default: rawValue.capitalized
        }
    }

    public var filter: SessionFilter {
        switch self {
        case .all: SessionFilter()
        case .active: SessionFilter(active: true)
        case .pinned: SessionFilter(pinned: true)
        case .terminal: SessionFilter(source: .external)
        case .ils: SessionFilter(source: .ils)
        case .archived: SessionFilter(archived: true)
        }
    }
}

extension Project {
    public var listDetails: String { "\(Wording.count(sessionCount, "session")) · \(Wording.age(of: lastAccessedAt))" }
}

extension IndexStatus {
    /// Indexing progress, or nil once indexing is complete.
    public var progress: (text: String, fraction: Double)? {
        guard !complete, filesTotal > 0 else { return nil }
        let files = "\(Wording.number(filesDone)) of \(Wording.count(filesTotal, "file"))"
        return ("Reading your history, newest first: \(files).", Double(filesDone) / Double(filesTotal))
    }
}

extension FolderListing {
    /// Hidden folders show only once a dot is typed.
    public func shownFolders(startingWith start: String = "") -> [Folder] {
        folders.items.filter {
            start.isEmpty ? !$0.name.hasPrefix(".") : $0.name.lowercased().hasPrefix(start.lowercased())
        }
    }
}
