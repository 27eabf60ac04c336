import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A session's check, or the set-up of its worktree.
@MainActor @Observable
public final class RunModel {
    public let kind: CommandRun.Kind
    public private(set) var run: CommandRun?

    private let sessionID: String
    private let workspace: Workspace

    public init(_ kind: CommandRun.Kind, sessionID: String, in workspace: Workspace) {
        (self.kind, self.sessionID, self.workspace) = (kind, sessionID, workspace)
    }

    /// Loads it, and again every second while it runs.
    public func follow() async {
        repeat {
            run = (try? await workspace.connection.perform { try await $0.latestRun(kind, in: sessionID) }) ?? run
            guard run?.status == .running else { return }
        } while await workspace.platform.wait(.seconds(1))
    }

    public func start() async { run = await workspace.attempt { try await $0.startRun(kind, in: sessionID) } ?? run }

    public func stop() async { run = await workspace.attempt { try await $0.stopRun(kind, in: sessionID) } ?? run }

    public func sendFailure() async {
        guard await workspace.attempt({ try await $0.sendFailure(kind, in: sessionID) }) != nil else { return }
        workspace.navigation.openChat(sessionID)
    }
}
