import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// A form's field for a folder, with a list to browse. `Web/scripts/picker.js` runs it.
struct FolderPicker {
    let browser: FolderBrowser

    /// A path that cannot be listed stays in the field as it was typed.
    func html(at path: String?) async throws -> HTML {
        let found = try? await listing(of: path)
        let listing = if let found { found } else { try await listing(of: nil) }
        return picker(path: found?.path ?? path ?? "", listing: listing)
    }

    /// The picker's list for another folder. For a half-typed name, the folders that start that way.
    func folders(_ call: Call) async throws -> HTTPResponse {
        let path = call.text("path") ?? "~"
        let start = Folder(path: path).name
        if start != ".", let listing = try? await listing(of: path) { return .html(list(of: listing)) }
        var around = try await listing(of: String(path.dropLast(start.count)))
        around.parent = nil
        return .html(list(of: around, startingWith: start))
    }

    private func listing(of path: String?) async throws -> FolderListing {
        try await browser.listing(of: path, window: Window(limit: 500))
    }

    private func picker(path: String, listing: FolderListing) -> HTML {
        Tag.div(.id("picker")) {
            Component.field("Folder") {
                Tag.input(.name("path"), .value(path), .class("mono"), .verbatim, .flag("required"))
            }
            if !listing.recent.isEmpty {
                Tag.div(.class("chips"), .role("group"), .aria("label", Phrase.recentFolders)) {
                    for folder in listing.recent {
                        Tag.button(.type("button"), .data("folder", folder.path), .attribute("title", folder.path)) {
                            folder.name
                        }
                    }
                }
            }
            Tag.div(.id("folders"), .role("group"), .aria("label", "Browse")) { list(of: listing) }
        }
    }

    private func list(of listing: FolderListing, startingWith start: String = "") -> HTML {
        let folders = listing.shownFolders(startingWith: start)
        let row = { (label: String, path: String, icon: Icon) in
            Tag.button(.type("button"), .data("folder", path)) {
                icon.html
                Tag.span { label }
            }
        }
        return HTML {
            if let parent = listing.parent { row(Phrase.parentFolder, parent, .up) }
            for folder in folders { row(folder.name, folder.path, .folder) }
            if folders.isEmpty { Tag.small { "No folders here" } }
            if listing.folders.hasMore { Tag.small { Phrase.moreFolders } }
        }
    }
}
