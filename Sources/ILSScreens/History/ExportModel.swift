import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Fetches a session as a file for the share sheet. Only the latest export stays on the phone.
@MainActor @Observable
public final class ExportModel {
    public private(set) var file: URL?
    public private(set) var state = LoadState.loading

    private let sessionID: String
    private let format: ExportFormat
    private let workspace: Workspace

    public init(sessionID: String, format: ExportFormat, in workspace: Workspace) {
        self.sessionID = sessionID
        self.format = format
        self.workspace = workspace
    }

    public func load() async {
        guard file == nil else { return }
        state = .loading
        do {
            file = try await workspace.connection.perform { client in
                let name = try await client.session(sessionID).exportName(as: format)
                let file = try await workspace.cache["export"].placeForOnlyFile(named: name)
                try await client.export(sessionID, as: format, to: file)
                return file
            }
            state = .loaded
        } catch {
            state.fail(with: error)
        }
    }
}
