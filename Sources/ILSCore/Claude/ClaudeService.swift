import ClaudeCode
import HostSystem
import ILSShared

/// Knows whether the user's `claude` works. Installing it, updating it or logging in takes effect without a restart.
///
/// It owns the cached status and model list. There is no lock, so calls interleave at every `await`. Concurrent callers
/// share one `statusCheck` and one `modelQuery`; concurrent calls of `program()` may each check the version.
package actor ClaudeService {
    package struct Status: Sendable {
        package var version: String?
        package var isLoggedIn: Bool?
        /// Whether the login is that of a subscription, which has usage limits.
        package var hasPlan = false
        package var problem: String?
    }

    private let locator: ClaudeLocator
    /// The working directory for queries that belong to no project, such as the version check.
    private let emptyFolder: String
    private var lastStatus: Status?
    private var statusExpiry = ContinuousClock.now
    private var statusCheck: Task<Status, Never>?
    private var modelQuery: Task<[ClaudeModel], any Error>?
    /// The stamp of the executable when it last passed the version check.
    private var acceptedStamp: FileStamp?

    init(settings: ServiceSettings, emptyFolder: String) {
        locator = settings.claudeLocator
        self.emptyFolder = emptyFolder
    }

    /// A healthy status is returned from the cache while it is refreshed in the background. If an expired status has a
    /// problem, the caller waits for a new check.
    package func status() async -> Status {
        if let lastStatus, ContinuousClock.now < statusExpiry { return lastStatus }
        let check = statusCheck ?? Task { await checkStatus() }
        statusCheck = check
        if let lastStatus, lastStatus.problem == nil { return lastStatus }
        return await check.value
    }

    package func models() async throws -> [ClaudeModel] {
        let query = modelQuery ?? Task { try await program().models(in: .emptyFolder(emptyFolder)) }
        modelQuery = query
        do {
            return try await query.value
        } catch {
            modelQuery = nil
            throw error as? APIError ?? APIError(.upstream, "The models could not be listed. \(error)")
        }
    }

    /// Throws if no model has this level of effort. The CLI would ignore it without a word.
    package func check(effort: String?) async throws {
        guard let effort, let levels = try? await models().compactMap(\.effortLevels).max(by: { $0.count < $1.count }),
            !levels.contains(effort)
        else { return }
        throw APIError(.validation, "The effort must be one of \(levels.joined(separator: ", ")).")
    }

    /// Asks Claude Code, which calls no model for it.
    package func planWindows() async throws -> [PlanWindow] {
        try await program().planWindows(in: .emptyFolder(emptyFolder))
    }

    /// Clears the cached status. Call it when a chat has found that the login does not work.
    package func doubtStatus() { lastStatus = nil }

    /// Throws if it is not installed, or too old.
    package func program() async throws -> ClaudeProgram {
        let (program, stamp) = try await locate()
        // If the version cannot be read, the program is used anyway: it reports what is wrong when it is started.
        guard stamp != acceptedStamp, let version = try? await program.version(in: emptyFolder) else { return program }
        if let problem = ClaudeVersion.problem(with: version) { throw APIError(.unavailable, problem) }
        acceptedStamp = stamp
        return program
    }

    private func locate() async throws -> (program: ClaudeProgram, stamp: FileStamp?) {
        guard let found = await offload({ [locator] in locator.locate().map { ($0, FileStamp($0.path)) } }) else {
            throw APIError(.unavailable, ClaudeAdvice.notFound(override: locator.override))
        }
        return found
    }

    private func checkStatus() async -> Status {
        var status = Status()
        do {
            let (program, stamp) = try await locate()
            async let login = program.login(in: emptyFolder)
            let version = try await program.version(in: emptyFolder)
            let tooOld = ClaudeVersion.problem(with: version)
            acceptedStamp = tooOld == nil ? stamp : nil
            status.version = version
            (status.isLoggedIn, status.hasPlan) = await login
            status.problem = tooOld ?? (status.isLoggedIn == false ? ClaudeAdvice.notLoggedIn : nil)
        } catch {
            status.problem = (error as? APIError)?.reason ?? "Claude Code does not run. \(error)"
        }
        // Another version or another login may offer other models.
        if let lastStatus, (lastStatus.version, lastStatus.isLoggedIn) != (status.version, status.isLoggedIn) {
            modelQuery = nil
        }
        (lastStatus, statusCheck) = (status, nil)
        statusExpiry = .now + .seconds(status.problem == nil ? 300 : 3)
        return status
    }
}
