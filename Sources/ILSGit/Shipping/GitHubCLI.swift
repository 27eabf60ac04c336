import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Calls GitHub's REST API for one repository through the user's `gh`, which has the login. ILS never sees the token.
struct GitHubCLI: Sendable {
    let repository: Forge
    private var command: Command

    /// Nil if `gh` is not installed, or has not been set up for this host. It would send an enterprise token to any host
    /// that it is pointed at.
    init?(for repository: Forge, settings: ServiceSettings, emptyFolder: String) async {
        guard
            var gh = await settings.command(
                "gh", ["config", "get", "user", "--host=\(repository.host)"], in: emptyFolder)
        else { return nil }
        gh.environment.merge(["GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"]) { $1 }
        for name in ["GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG"] { gh.environment[name] = nil }
        if !["github.com", gh.environment["GH_HOST"]].contains(repository.host) {
            guard let known = try? await gh.run(timeout: .seconds(10)), known.exit.status == 0,
                !known.output.allSatisfy(\.isWhitespace)
            else { return nil }
        }
        (self.repository, command) = (repository, gh)
    }

    /// `path` is below the repository's own.
    func json(_ method: String, _ path: String, body: JSONValue? = nil) async throws -> JSONValue {
        let output = try await text(method, path, body: body)
        guard let value = try? JSONDecoder().decode(JSONValue.self, from: Data(output.utf8)) else {
            throw APIError(.upstream, "GitHub’s answer could not be read.")
        }
        return value
    }

    /// The end of a long text, such as a log.
    func tail(of path: String, limit: Int, children: ChildProcesses) async throws -> [UInt8] {
        let gh = request("GET", path, hasBody: false)
        let download = Task {
            var tail: [UInt8] = []
            let exit = try await children.run(gh, closesInput: true) { bytes, _ in tail = (tail + bytes).suffix(limit) }
            guard exit.status == 0 else { throw Self.failure((String(decoding: tail, as: UTF8.self), exit)) }
            return tail
        }
        guard let result = await value(of: Task { await download.result }, within: .seconds(60)) else {
            download.cancel()
            throw APIError(.upstream, "GitHub took too long to answer.")
        }
        return try result.get()
    }

    private func text(_ method: String, _ path: String, body: JSONValue?) async throws -> String {
        let input = try body.map { Array(try JSONEncoder().encode($0)) }
        let outcome = try await request(method, path, hasBody: body != nil).run(
            input: input ?? [], timeout: .seconds(30))
        guard outcome.exit.status == 0 else { throw Self.failure(outcome) }
        return outcome.output
    }

    private func request(_ method: String, _ path: String, hasBody: Bool) -> Command {
        var gh = command
        gh.arguments =
            ["api", "--hostname=\(repository.host)", "--method=\(method)"] + (hasBody ? ["--input=-"] : [])
            + ["repos/\(repository.path)/\(path)"]
        return gh
    }

    private static func failure(_ outcome: (output: String, exit: ChildProcess.Exit)) -> APIError {
        if outcome.exit.status == 4 || outcome.exit.errors.contains("HTTP 401") {
            return APIError(.conflict, "`gh` is not logged in on the server. Run `gh auth login` there.")
        }
        if outcome.exit.status < 0 { return APIError(.upstream, "GitHub took too long to answer.") }
        guard let reply = try? JSONDecoder().decode(JSONValue.self, from: Data(outcome.output.utf8)),
            let message = reply["message"]?.string
        else { return APIError(.upstream, "`gh` \(outcome.exit.summary)") }
        let details = reply["errors"]?.array?.compactMap { $0["message"]?.string } ?? []
        return APIError(.conflict, "GitHub refused: " + ([message] + details).joined(separator: ". "))
    }
}
