import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What a session's process says about its conversation: how full the context is, and the answer to a side question.
@MainActor @Observable
public final class ContextModel {
    public private(set) var state = LoadState.loading
    public private(set) var breakdown: ContextBreakdown?
    public var question = ""
    /// In Markdown.
    public private(set) var answer: String?
    public private(set) var problem: String?
    public private(set) var isAsking = false

    private let sessionID: String
    private let workspace: Workspace

    public init(sessionID: String, in workspace: Workspace) {
        (self.sessionID, self.workspace) = (sessionID, workspace)
    }

    public func load() async {
        do {
            breakdown = try await workspace.connection.perform { try await $0.contextBreakdown(of: sessionID) }
            state = .loaded
        } catch {
            state.fail(with: error)
        }
    }

    public func compact() async {
        workspace.navigation.sheet = nil
        await workspace.attempt { try await $0.send("/compact", to: sessionID) }
    }

    public func ask() async {
        guard !isAsking else { return }
        (isAsking, answer, problem) = (true, nil, nil)
        defer { isAsking = false }
        do { answer = try await workspace.connection.perform { try await $0.askAside(question, in: sessionID) } } catch
        {
            problem = error.sentence
        }
    }
}
