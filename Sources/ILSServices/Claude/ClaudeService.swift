import ClaudeCode
import HostSystem
import ILSShared

/// Knows whether the user's `claude` works. Installing it, updating it or logging in takes effect without a restart.
package actor ClaudeService {
    package struct Status: Sendable {
        package var version: String?
        package var isLoggedIn: Bool?
        package var problem: String?
    }

    private let locator: ClaudeLocator
    /// Where `claude` runs when it is only being asked something.
    private let emptyFolder: String
    private var lastStatus: Status?
    private var statusExpiry = ContinuousClock.now
    private var statusCheck: Task<Status, Never>?
    private var modelQuery: Task<[ClaudeModel], any Error>?
    /// The program's file as it was when its version was last found to be new enough.
    private var acceptedStamp: FileStamp?

    init(settings: ServiceSettings, emptyFolder: String) {
        locator = settings.claudeLocator
        self.emptyFolder = emptyFolder
    }

    /// Good news is served from memory while it is checked again. Bad news is checked before it is repeated.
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

    /// Call it when a chat has found that the login does not work.
    func doubtStatus() { lastStatus = nil }

    /// Throws if it is not installed, or too old.
    func program() async throws -> ClaudeProgram {
        let (program, stamp) = try await locate()
        // One that cannot tell its version will say what is wrong when it is started.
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
            async let isLoggedIn = program.isLoggedIn(in: emptyFolder)
            let version = try await program.version(in: emptyFolder)
            let tooOld = ClaudeVersion.problem(with: version)
            acceptedStamp = tooOld == nil ? stamp : nil
            status.version = version
            status.isLoggedIn = await isLoggedIn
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
