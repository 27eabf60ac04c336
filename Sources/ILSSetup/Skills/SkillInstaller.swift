import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Fetches skills from GitHub with a shallow clone.
package struct SkillInstaller: Sendable {
    private static let timeLimit = Duration.seconds(60)

    let dataFolder: DataFolder
    let server: ServiceSettings
    let gitHub: GitHub
    let skills: SkillService
    let jobs: RunningJobs

    /// If the request leaves open which of several skills it means, this shows the first.
    package func preview(_ request: SkillInstallation) async throws -> SkillPreview {
        try await withClone(of: request, title: "Previewing") { clone, _ in
            let skillPath = try clone.skillPath(for: request.skillPath) ?? clone.skillPaths[0]
            let (path, files, bytes) = try await plan(skillPath, in: clone, for: request)
            let name = Folder(path: path).name
            var skill = Skill(id: SkillFolder.id(ofSkillAt: path), name: name, path: path, source: .github)
            skill.repository = clone.repository
            skill.describe(with: SkillFile(bytes))
            skill.include(bytes)
            var preview = SkillPreview(skill: skill, skillPath: skillPath, commit: clone.commit)
            (preview.files, preview.skillPaths) = (files.map(\.name), clone.skillPaths)
            preview.replacesExisting = await offload { Files.exists(path) }
            return preview
        }
    }

    package func install(_ request: SkillInstallation) async throws -> Skill {
        try await withClone(of: request, title: "Installing from") { clone, report in
            guard let skillPath = try clone.skillPath(for: request.skillPath) else {
                let some = clone.skillPaths.prefix(5).joined(separator: ", ")
                throw APIError(
                    .validation, "\(clone.repository) has several skills. Give a skillPath, such as \(some).")
            }
            let (path, files, _) = try await plan(skillPath, in: clone, for: request)
            report("Copying")
            let details = await gitHub.repositories([clone.repository])[clone.repository]
            let origin = SkillOrigin(
                repository: clone.repository, skillPath: skillPath, stars: details?.stars,
                lastUpdated: details?.pushedAt)
            return try await dataFolder.withScratchPath { copy in
                try await offload { try SkillClone.copy(files, origin: origin, to: copy) }
                return try await skills.adopt(
                    copy, as: path, verb: "Installed", overwrite: request.overwrite == true,
                    projectID: request.projectId)
            }
        }
    }

    private func plan(
        _ skillPath: String, in clone: SkillClone, for request: SkillInstallation
    ) async throws -> (path: String, files: [SkillClone.File], text: [UInt8]) {
        guard request.commit == nil || request.commit == clone.commit else {
            throw APIError(.conflict, "\(clone.repository) has changed since the preview. Look at it again.")
        }
        let name = SkillClone.name(ofSkillAt: skillPath, in: clone.repository)
        let plainName = name.split(whereSeparator: \.isWhitespace).joined(separator: "-").drop { $0 == "." }
        let path = try await skills.path(forNew: String(plainName), scope: request.scope, projectID: request.projectId)
        let files = try await offload { try clone.files(ofSkillAt: skillPath) }
        // Check before the move: failing afterwards would already have displaced the existing skill.
        guard let main = files.first(where: { $0.name == SkillFile.name }),
            let text = await offload({ try? ClaudeFile(.skill, main.source).read() })
        else { throw APIError(.validation, "\(skillPath) in \(clone.repository) is not a file of at most 2 MB.") }
        return (path, files, text)
    }

    private func withClone<Value: Sendable>(
        of request: SkillInstallation, title: String,
        _ work: @escaping @Sendable (SkillClone, RunningJobs.Report) async throws -> Value
    ) async throws -> Value {
        guard let repository = gitHub.repositoryName(in: request.repository) else {
            throw APIError(.validation, "The repository must be given as owner/name.")
        }
        return try await jobs.run("\(title) \(repository)", subject: repository) { report in
            try await dataFolder.withScratchPath { folder in
                report("Cloning")
                try await clone(repository, into: folder)
                report("Checking the files")
                let commit = try await git(["-C", folder, "rev-parse", "--verify", "HEAD"]).output.filter(\.isHexDigit)
                let paths = try await git(["-C", folder, "ls-files", "-z"]).output.components(separatedBy: "\0")
                let skillPaths = paths.filter { Folder(path: $0).name == SkillFile.name }
                return try await work(
                    SkillClone(repository: repository, folder: folder, commit: commit, skillPaths: skillPaths), report)
            }
        }
    }

    /// Tries without the token first, since GitHub refuses even a public repository if the token has expired.
    private func clone(_ repository: String, into folder: String) async throws {
        let deadline = ContinuousClock.now + Self.timeLimit
        let arguments = [
            "clone", "--quiet", "--depth=1", "--no-tags", "--", gitHub.cloneAddress(of: repository), folder,
        ]
        var exit = try await git(arguments).exit
        if exit.status != 0, ContinuousClock.now < deadline, let token = try await gitHub.token() {
            exit = try await git(arguments, token: token, timeout: ContinuousClock.now.duration(to: deadline)).exit
        }
        guard exit.status != 0 else { return }
        guard ContinuousClock.now < deadline else {
            throw APIError(.upstream, "Cloning \(repository) took longer than the limit of 60 s.")
        }
        // GitHub asks for a login rather than say that a repository does not exist.
        if ["not found", "could not read Username", "Authentication failed"].contains(where: exit.errors.contains) {
            throw APIError(.notFound, "GitHub has no repository \(repository), or it is private.")
        }
        throw APIError(.upstream, "\(repository) could not be cloned. git \(SecretText.masked(exit.summary))")
    }

    private func git(
        _ arguments: [String], token: String? = nil, timeout: Duration = timeLimit
    ) async throws -> (output: String, exit: ChildProcess.Exit) {
        let inert = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "core.autocrlf=false"]
        var command = try await server.requiredCommand("git", inert + arguments, in: dataFolder.path)
        var variables = ["GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1", "LC_ALL": "C"]
        if let token {
            // In the environment, since other users can read a command line.
            let login = Data("x-access-token:\(token)".utf8).base64EncodedString()
            variables["GIT_CONFIG_COUNT"] = "1"
            variables["GIT_CONFIG_KEY_0"] = "http.\(gitHub.site)/.extraHeader"
            variables["GIT_CONFIG_VALUE_0"] = "Authorization: Basic \(login)"
        }
        command.environment.merge(variables) { $1 }
        return try await command.run(timeout: timeout)
    }
}
