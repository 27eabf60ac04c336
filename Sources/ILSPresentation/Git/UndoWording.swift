import ILSShared

/// Something that puts files back, once the user has seen which.
public enum UndoTarget: Hashable, Sendable {
    case rewind(RewindRequest)
    /// Taking back an earlier undo, by its `Rewind.undoId`.
    case pastRewind(id: String)

    public static let changedSince = "Changed since. Tick it to overwrite those edits too."
    public static let canBeTakenBack = "Take back"

    public var title: String {
        guard case .rewind(let request) = self else { return "Take back the undo" }
        if request.since == nil { return "Rewind files" }
        return request.hunk != nil ? "Undo this hunk" : request.path != nil ? "Undo this file" : "Undo this turn"
    }

    public var explanation: String {
        guard case .rewind(let request) = self else { return "Puts these files back as they were before that undo." }
        let what =
            if request.since == nil {
                "Puts the files back as they were before this turn, which undoes later turns too."
            } else if request.path == nil {
                "Puts back the files that this turn changed."
            } else {
                "Reverses the change that is shown."
            }
        return what + " The conversation stays, and you can take this back."
    }

    public var button: String {
        guard case .rewind(let request) = self else { return Self.canBeTakenBack }
        return request.since == nil ? "Rewind" : "Undo"
    }
}

extension Rewind {
    public var summary: String {
        guard !files.isEmpty else {
            return skipped == nil ? "No file would change." : "Nothing changes unless you tick a file."
        }
        let counts = insertions + deletions > 0 ? ": " + DiffLine.summary(added: insertions, removed: deletions) : "."
        return "\(Wording.count(files.count, "file")) will change\(counts)"
    }

    /// Once it has been carried out.
    public var outcome: String {
        let kept = skipped.map { " \(Wording.count($0.count, "file")) stayed, having changed since." } ?? ""
        return (files.isEmpty ? "No file was changed." : "Put back \(Wording.count(files.count, "file")).") + kept
    }

    /// A path as the user knows it, relative to the session's folder.
    public static func name(of path: String, in folder: String) -> String {
        Wording.revealed(path.hasPrefix(folder + "/") ? String(path.dropFirst(folder.count + 1)) : path)
    }
}

extension PastRewind {
    public func title(in folder: String) -> String {
        files.count == 1 ? Rewind.name(of: files[0], in: folder) : Wording.count(files.count, "file")
    }
}
