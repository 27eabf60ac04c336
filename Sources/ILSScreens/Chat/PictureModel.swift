import Foundation
import ILSKit
import ILSShared
import Observation

/// A picture in a conversation. It is fetched when it scrolls into view, and released when it scrolls out.
@MainActor @Observable
public final class PictureModel<Picture: Sendable> {
    public private(set) var picture: Picture?
    public private(set) var state = LoadState.loading

    private let address: BlockAddress
    private let workspace: Workspace
    private let decode: @Sendable (Data) async -> Picture?

    public init(
        at address: BlockAddress, in workspace: Workspace, decode: @escaping @Sendable (Data) async -> Picture?
    ) {
        self.address = address
        self.workspace = workspace
        self.decode = decode
    }

    /// Holds the picture until its task is cancelled, and tries again whenever the server comes back.
    public func run() async {
        await workspace.lifecycle.whileActive { [self] in await load() }
        (picture, state) = (nil, .loading)
    }

    public func load() async {
        do {
            guard let data = try await fetch() else {
                state = .failed("This picture is too large to show here.")
                return
            }
            let decoded = await decode(data)
            try Task.checkCancellation()
            (picture, state) = (decoded, decoded == nil ? .failed("This picture cannot be read.") : .loaded)
        } catch {
            state.fail(with: error)
        }
    }

    /// Nil if it is too large.
    private func fetch() async throws -> Data? {
        if let cached = workspace.pictures.picture(at: address) { return cached }
        let content = try await workspace.connection.perform {
            try await $0.content(at: address, limit: PictureCache.byteLimit)
        }
        guard content.isWhole else { return nil }
        workspace.pictures.keep(content.data, at: address)
        return content.data
    }
}
