import Foundation
import HostSystem
import ILSShared

/// One run of `CommitScript`, and its work folder inside the repository's git folder.
struct CommitRun: Sendable {
    private static let timeLimit = Duration.seconds(300)

    private let repository: Repository
    let folder: String

    init(in repository: Repository) {
        self.repository = repository
        folder = "\(repository.gitFolder)/ils-commit"
    }

    /// Commits these files on top of `start`, which is nil before the first commit. Cancelling the task stops git;
    /// the result still says what really happened.
    func commit(_ files: [GitFile], message: String, onto start: String?) async throws -> GitCommit {
        let removed =
            files.filter { $0.status == .deleted }.map(\.path)
            + files.filter { $0.status != .added }.compactMap(\.oldPath)
        let present = files.filter { $0.status != .deleted }.map(\.path)
        let inputs: [CommitScript.File: String] = [
            .message: message, .start: start ?? "", .removed: removed.map { $0 + "\0" }.joined(),
            .present: present.map { $0 + "\0" }.joined(), .script: CommitScript.text,
            .staged: try await repository.stagedEntries(of: present),
        ]
        try await offload {
            guard mkdir(folder, 0o700) == 0 else { throw APIError(.conflict, "\(SystemError("make \(folder)"))") }
            for (file, text) in inputs { try Files.replace(path(of: file), with: Array(text.utf8)) }
        }
        let wasStopped = try await run(.commit)
        try await finishIfKilled()
        return try await offload {
            defer { Files.discard(folder) }
            return try outcome(wasStopped: wasStopped)
        }
    }

    /// Waits for a commit that an earlier server began, or finishes one that was killed. Only one task at a time may
    /// call this or `commit` for a repository.
    func settleEarlierRun() async throws {
        guard await offload({ Files.exists(folder) }) else { return }
        let process = await offload {
            try? JSONDecoder().decode(ProcessIdentity.self, from: Data(Files.bytes(of: "\(folder)/process")))
        }
        guard await waitUntil(within: .seconds(10), { await offload { process?.isRunning != true } }) else {
            throw APIError(.conflict, "An earlier commit is still running its hooks. Try again when it has finished.")
        }
        if process != nil { try await finishIfKilled() }
        await offload { Files.discard(folder) }
    }

    private func finishIfKilled() async throws {
        guard await offload({ !Files.exists("\(folder)/finished") }) else { return }
        // In a task of its own, so that it also runs for a caller that was cancelled.
        _ = try await Task { try await run(.finish) }.value
    }

    /// Returns whether it had to be stopped.
    private func run(_ mode: CommitScript.Mode) async throws -> Bool {
        var command = repository.plainGit
        command.arguments = [path(of: .script), mode.rawValue, command.path, repository.index, folder]
        command.path = "/bin/sh"
        // A hook's background jobs and a signing agent go on, as they do after `git commit`.
        command.leavesDescendants = true
        let script = try await ChildProcess.start(command)
        defer { script.closeInput() }
        try await offload {
            let process = try JSONEncoder().encode(ProcessIdentity(pid: script.pid))
            try Files.replace("\(folder)/process", with: Array(process))
        }
        script.write(Array("go\n".utf8))

        let status = Locked<Int32?>(nil)
        await untilFirstReturns(
            { for await case .exited(let exit) in script.events { status.withLock { $0 = exit.status } } },
            { try? await Task.sleep(for: Self.timeLimit) })
        guard let status = status.withLock({ $0 }) else {
            await script.stop(grace: .seconds(30))
            return true
        }
        if status < 0 { await endOrphans(of: script.pid) }
        return status < 0
    }

    /// Git goes on if only the script was killed, and must not move the branch after the outcome has been read.
    private func endOrphans(of group: Int32) async {
        guard kill(-group, SIGTERM) == 0 else { return }
        await waitUntil(within: .seconds(2)) { kill(-group, 0) != 0 }
    }

    /// Blocks the calling thread.
    private func outcome(wasStopped: Bool) throws -> GitCommit {
        if let hash = text(of: .made), !hash.isEmpty { return GitCommit(hash: hash) }
        let said = String((text(of: .output) ?? "").suffix(8000)).replacing(/\e\[[0-9;]*[A-Za-z]/, with: "")
        let reason =
            if text(of: .moved) != nil {
                "The branch got another commit meanwhile. Load the changes again."
            } else if text(of: .locked) != nil {
                "Another git is at work in this repository. If none is, delete \(repository.index).lock."
            } else if wasStopped {
                "Git was stopped before it had finished, by a shutdown or the limit of 5 minutes. \(said)"
            } else {
                "Git refused: \(said)"
            }
        throw APIError(.conflict, "Nothing was committed. \(reason)")
    }

    private func text(of file: CommitScript.File) -> String? {
        (try? Files.text(of: path(of: file)))?.trimmingCharacters(in: .whitespacesAndNewlines)
    }

    private func path(of file: CommitScript.File) -> String { "\(folder)/\(file.rawValue)" }
}
