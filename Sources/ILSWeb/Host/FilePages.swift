import HTTPServer
import HostSystem
import ILSGate
import ILSHistory
import ILSMachine
import ILSPresentation
import ILSShared

/// The file browser and its viewer.
struct FilePages {
    let overviews: OverviewSource
    let projectsService: ProjectService
    let files: FileBrowser

    private static let pageSize = 200

    func folder(_ call: Call) async throws -> HTTPResponse {
        let (path, page) = (call.text("path"), try call.number("page", in: 1...1_000_000) ?? 1)
        let window = Window(offset: (page - 1) * Self.pageSize, limit: Self.pageSize)
        let listing = try await files.listing(of: path, window: window)
        let projects = path == nil ? try await projectsService.all().prefix(8) : []
        let turn = { (label: String, page: Int) in
            Tag.a(.class("button"), .href(address("/host/files", ["path": listing.path, "page": "\(page)"]))) { label }
        }
        let results = try await Results(for: call) { results in
            guard let words = call.text("q"), !words.allSatisfy(\.isWhitespace) else {
                if listing.total == 0 { results.add(.folder) } else { results.add("folder", rows(listing.items)) }
                guard page > 1 || listing.hasMore else { return }
                let turns = Tag.div(.class("choices")) {
                    if page > 1 { turn("Previous", page - 1) }
                    if listing.hasMore { turn("Next", page + 1) }
                }
                return results.add("pages", turns)
            }
            let found = try await files.find(words, in: listing.path)
            if found.items.isEmpty { results.add(.fileSearch) } else { results.add("found", rows(found.items)) }
            if let notice = found.notice { results.add("notice", Tag.small { notice }) }
        }
        let title = path == nil ? "Host" : Folder(path: listing.path).name
        let back = path == nil ? nil : Self.link(toFolder: listing.parent)
        return try await SetupFrame(title, in: .host, back: back, overviews: overviews).page {
            if path == nil { Component.hostTabs(isFiles: true) }
            if !projects.isEmpty {
                Tag.nav(.class("project-links"), .aria("label", "Projects")) {
                    Tag.small { "Projects" }
                    for project in projects { Tag.a(.href(Self.link(toFolder: project.path))) { project.name } }
                }
            }
            Tag.p(.class("path")) { listing.path }
            Component.searchForm(Phrase.findFile, text: call.text("q"), pause: .milliseconds(200))
            results.html
        }
    }

    func file(_ call: Call) async throws -> HTTPResponse {
        let preview = try await files.preview(of: call.text("path") ?? "", revealing: call.reveals)
        let file = preview.file
        let content = address(
            Routes.fileContent.route.pattern, ["path": file.path, "reveal": call.reveals ? "true" : nil])
        let back = Self.link(toFolder: Files.parent(of: file.path))
        return try await SetupFrame(file.shownName, in: .host, back: back, overviews: overviews).page {
            Tag.div(.class("file-head")) {
                Tag.p(.class("path")) {
                    file.path
                    Tag.small { file.details }
                }
                if preview.isEditable == true {
                    Tag.a(.class("button"), .href(address("/host/edit", ["path": file.path]))) { "Edit" }
                }
                if preview.canDownload { Tag.a(.class("button"), .href(content), .flag("download")) { "Download" } }
            }
            if let remark = preview.remark { Component.banner(remark, tone: .neutral) }
            if preview.isMasked || call.reveals {
                Component.secretsLink(path: call.request.path, query: call.request.query)
            }
            if preview.showsPicture {
                Tag.img(.class("file-picture"), .attribute("src", content), .attribute("alt", file.shownName))
            }
            // Laid out as a reply's code is, which the script that colours and copies it expects.
            Tag.div { for piece in preview.pieces { Tag.div(.data("key", "\(piece.firstLine)")) { piece.html } } }
        }
    }

    static func link(toFolder path: String?) -> String { address("/host/files", ["path": path]) }

    private func rows(_ entries: [FileEntry]) -> HTML {
        Tag.nav(.class("rows file-rows"), .aria("label", "Files")) { for entry in entries { row(entry) } }
    }

    private func row(_ entry: FileEntry) -> HTML {
        let content = HTML {
            (entry.refusal != nil ? Icon.lock : entry.isDirectory ? Icon.folder : Icon.file).html
            Tag.span {
                entry.shownName
                Tag.small { entry.details }
            }
        }
        guard entry.refusal == nil else { return Tag.div(.class("hint")) { content } }
        let page = entry.isDirectory ? "/host/files" : "/host/file"
        return Tag.a(.href(address(page, ["path": entry.path]))) { content }
    }
}
