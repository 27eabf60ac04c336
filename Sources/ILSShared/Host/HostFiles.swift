import Foundation

/// A file or folder on the server.
public struct FileEntry: Codable, Equatable, Identifiable, Sendable {
    package var name: String
    public var path: String
    public var isDirectory = false
    /// In bytes, for a file.
    package var size: Int?
    package var modifiedAt: Date?
    /// Why the server refuses to open it, as a sentence for a person. Nil if it can be opened.
    public var refusal: String?

    public var id: String { path }

    package init(name: String, path: String) { (self.name, self.path) = (name, path) }
}

/// A page of what a folder holds, folders first.
package struct FileListing: Codable, Equatable, Sendable {
    /// The folder's path, with symbolic links resolved.
    package var path: String
    /// Absent where going up would leave the home and project folders.
    package var parent: String?
    package var items: [FileEntry]
    package var total: Int
    package var hasMore: Bool

    package init(path: String, parent: String?, page: Page<FileEntry>) {
        (self.path, self.parent) = (path, parent)
        (items, total, hasMore) = (page.items, page.total, page.hasMore)
    }
}

/// What a viewer needs to show a file.
public struct FilePreview: Codable, Equatable, Sendable {
    public var file: FileEntry
    /// The start of a text file. Nil for any other kind of file.
    public var text: String?
    /// True for UTF-8 text of at most 256 KB, in a kind of file that holds no secrets. Otherwise nil.
    public var isEditable: Bool?
    /// Whether the file goes on after `text`.
    package var isCut = false
    /// Whether secrets in `text` are shown as `***`. Such a file cannot be downloaded.
    package var isMasked = false
    /// The media type of a picture.
    package var pictureType: String?

    package init(file: FileEntry) { self.file = file }
}

/// A file's new text.
package struct FileEdit: Codable, Sendable {
    package var text: String
    /// That of the text that was edited.
    package var revision: String

    package init(text: String, revision: String) { (self.text, self.revision) = (text, revision) }
}
