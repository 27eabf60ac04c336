package enum DatabaseError: Error, CustomStringConvertible {
    /// Bound values are left out: they may be secrets.
    case failed(path: String, message: String)
    case damaged(path: String, message: String)
    case diskFull(path: String)
    /// It was deleted, emptied or replaced while it was open. What it held has been copied to `rescue`, if possible.
    case gone(path: String, rescue: String?)
    /// It is not there, but a file that belongs to it is.
    case missing(path: String, leftover: String)
    case tooNew(path: String, version: Int, supported: Int)

    package var description: String {
        switch self {
        case .failed(let path, let message):
            "\(path): \(message)."
        case .damaged(let path, let message):
            "\(path) is damaged: \(message)."
        case .gone(let path, _):
            "\(path) was deleted or replaced while ILS was running, so nothing more can be saved."
        case .missing(let path, let leftover):
            "\(path) is missing, though \(leftover) is there."
        case .diskFull(let path):
            "\(path): the disk is full."
        case .tooNew(let path, let version, let supported):
            "\(path) was written by a newer release (format \(version); this one reads up to \(supported)). "
                + "It is unchanged: update ILS to open it."
        }
    }
}
