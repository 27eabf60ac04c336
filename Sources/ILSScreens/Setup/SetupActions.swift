import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Makes the changes to Claude Code's set-up. It belongs to the workspace, since a call may outlive its screen.
@MainActor @Observable
public final class SetupActions {
    /// The project that all set-up screens are about. Empty for none.
    public var projectChoice = ""

    /// Optimistic toggle values that the server has not confirmed yet, by row key.
    private var flipped: [String: Bool] = [:]
    /// Rows that are hidden while their removal is on its way.
    private var leaving: Set<String> = []
    private var busy: Set<String> = []
    private var failures: [String: String] = [:]
    private var jobs: [SetupJob] = []
    @ObservationIgnored private var isFollowingJobs = false
    /// Unfinished MCP forms. They may hold secrets, so they are never written to disk.
    @ObservationIgnored var serverForms: [String: MCPFormModel] = [:]
    /// The workspace that owns this object. Nil once the user has switched to another server.
    @ObservationIgnored private(set) weak var workspace: Workspace?

    init(in workspace: Workspace) { self.workspace = workspace }

    var projectID: String? { projectChoice.isEmpty ? nil : projectChoice }

    /// The progress text of a row: for this phone's own action, or for any server job with this `subject`.
    public func progress(of key: String, subject: String? = nil) -> String? {
        jobs.first { $0.subject == subject ?? key }?.progressText ?? (busy.contains(key) ? "Working…" : nil)
    }

    /// Why the last change to a row failed, if it did.
    public func failure(of key: String) -> String? { failures[key] }

    /// If that would overwrite later edits, it opens the change, which shows them and offers to go ahead.
    public func undo(_ change: ConfigChange, overwriting: Bool = false) async {
        if !overwriting, (try? await perform { try await $0.configChange(change.id) })?.overwrites != nil {
            workspace?.navigation.follow(.setup(.change(id: change.id)))
            return
        }
        await self.change(change.id) {
            try await $0.undoConfigChange(change.id, revision: overwriting ? change.revision : nil)
        }
    }

    func isOn(_ key: String, onServer: Bool) -> Bool { flipped[key] ?? onServer }

    /// Shows the new position at once, and goes back to the server's if the call fails.
    func flip(_ key: String, to isOn: Bool, _ call: @escaping @MainActor (ILSClient) async throws -> Void) {
        guard flipped[key] == nil, !busy.contains(key) else { return }
        flipped[key] = isOn
        Task {
            await change(key, call)
            flipped[key] = nil
        }
    }

    func isLeaving(_ key: String) -> Bool { leaving.contains(key) }

    /// Hides a row at once. If the call fails, it comes back with the reason.
    @discardableResult
    func remove(_ key: String, _ call: (ILSClient) async throws -> Void) async -> Bool {
        guard !busy.contains(key) else { return false }
        leaving.insert(key)
        defer { leaving.remove(key) }
        return await change(key, call)
    }

    /// Makes a change to a row. A failure stays on the row, and also becomes a toast, since the row may be gone.
    @discardableResult
    func change(_ key: String, _ call: (ILSClient) async throws -> Void) async -> Bool {
        await work(on: key) { try await record(call) }
    }

    /// Marks a row as busy while `body` runs. A second tap meanwhile does nothing.
    @discardableResult
    func work(on key: String, _ body: () async throws -> Void) async -> Bool {
        guard busy.insert(key).inserted else { return false }
        defer { busy.remove(key) }
        failures[key] = nil
        followJobs()
        do {
            try await body()
            return true
        } catch {
            if !(error is CancellationError) { failures[key] = error.sentence }
            workspace?.toasts.show(error)
            return false
        }
    }

    /// Makes a change, refreshes what is showing and offers the undo.
    func record<Value>(_ call: (ILSClient) async throws -> Value) async throws -> Value {
        let before = try await latestChanges()
        let value = try await perform(call)
        let after = (try? await latestChanges()) ?? []
        await workspace?.refreshShownScreens()
        let known = Set(before.map(\.id))
        announce(after.prefix { !known.contains($0.id) }.filter { !$0.isOutside && $0.area != .devices })
        return value
    }

    /// Polls the server's jobs for as long as the server or this phone has work in progress.
    func followJobs() {
        guard !isFollowingJobs else { return }
        isFollowingJobs = true
        Task {
            repeat {
                await readJobs()
                try? await workspace?.platform.pause(.milliseconds(400))
            } while !jobs.isEmpty || !busy.isEmpty
            isFollowingJobs = false
        }
    }

    func perform<Value>(_ call: (ILSClient) async throws -> Value) async throws -> Value {
        guard let workspace else { throw CancellationError() }
        return try await workspace.connection.perform(call)
    }

    private func readJobs() async {
        let earlier = Set(jobs.map(\.id))
        jobs = (try? await perform { try await $0.impatient.jobs().items }) ?? []
        if !earlier.isSubset(of: jobs.map(\.id)) { await workspace?.refreshShownScreens() }
    }

    private func latestChanges() async throws -> [ConfigChange] {
        try await perform { try await $0.impatient.activity().items }
    }

    /// A response does not identify its settings history entry. If several entries are new, no undo is offered, since a
    /// guess could undo someone else's change.
    private func announce(_ changes: [ConfigChange]) {
        guard let workspace else { return }
        guard changes.count == 1, let change = changes.first else { return workspace.toasts.show("Done.") }
        guard change.canUndo else { return workspace.toasts.show(change.summary) }
        workspace.toasts.show(change.summary) { [self] in await undo(change) }
    }
}
