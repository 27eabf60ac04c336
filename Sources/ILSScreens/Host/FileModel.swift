import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A file on the server. Only the latest download stays on the phone.
@MainActor @Observable
public final class FileModel<Picture: Sendable> {
    public private(set) var preview: FilePreview?
    public private(set) var pieces: [CodePiece] = []
    public private(set) var picture: Picture?
    public private(set) var remark: String?
    /// The copy for the share sheet, once it is here.
    public private(set) var download: URL?
    public private(set) var isDownloading = false
    public private(set) var state = LoadState.loading

    public private(set) var showsSecrets = false

    private let path: String
    private let workspace: Workspace
    private let decode: @Sendable (URL) async -> Picture?

    public init(path: String, in workspace: Workspace, decode: @escaping @Sendable (URL) async -> Picture?) {
        self.path = path
        self.workspace = workspace
        self.decode = decode
    }

    public var title: String { preview?.file.shownName ?? Folder(path: path).name }

    public func load() async {
        do {
            let fresh = try await workspace.connection.perform { try await $0.previewFile(path, reveal: showsSecrets) }
            (preview, pieces, remark) = (fresh, fresh.pieces, fresh.remark)
            (picture, download, state) = (nil, nil, .loaded)
        } catch {
            return state.fail(with: error)
        }
        guard preview?.showsPicture == true else { return }
        await fetch()
        guard let download else { return }
        picture = await decode(download)
        if picture == nil { remark = "This picture cannot be read." }
    }

    public func edit() { workspace.navigation.present(.editor(.document(path: path))) }

    /// Changes when the editor closes, after which the file must be loaded again.
    public var isBeingEdited: Bool { workspace.navigation.sheet == .editor(.document(path: path)) }

    public func fetch() async {
        guard let name = preview?.file.name, !isDownloading else { return }
        isDownloading = true
        defer { isDownloading = false }
        download = await workspace.attempt { client in
            let file = try await workspace.cache["download"].placeForOnlyFile(named: Self.safe(name))
            try await client.downloadFile(path, reveal: showsSecrets, to: file)
            return file
        }
    }

    /// The name comes from the server, and becomes a path here.
    public func toggleSecrets() async {
        showsSecrets.toggle()
        await load()
    }

    public var offersSecrets: Bool { showsSecrets || preview?.isMasked == true }

    private static func safe(_ name: String) -> String {
        let last = Folder(path: name).name
        return ["", ".", "..", "/"].contains(last) ? "file" : last
    }
}
