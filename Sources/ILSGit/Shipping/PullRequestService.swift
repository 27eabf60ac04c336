import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Opens, follows and merges the pull request of a session's branch.
package struct PullRequestService: Sendable {
    /// A branch, and where its pull request would go.
    private struct Target {
        let repository: Repository
        let branch: String
        let base: (name: String, reference: String)
        /// Where the branch is pushed.
        let source: Forge
        let link: String
        let gh: GitHubCLI?

        var head: String { "\(source.owner):\(branch)" }
    }

    let git: GitService
    let data: DataFolder
    let children: ChildProcesses
    let messenger: Messenger

    /// Whatever stands in the way is told in the `note`.
    package func status(in session: Session) async throws -> PullRequestStatus {
        let repository = try await git.repository(around: session.projectPath)
        var status = PullRequestStatus()
        do {
            let target = try await target(in: repository)
            status.createURL = target.link
            guard let gh = target.gh else { return status }
            status.pullRequest = try await pullRequest(of: target, gh)
            status.canCreate = status.pullRequest?.state != .open
        } catch let problem as APIError {
            status.note = problem.reason
        }
        return status
    }

    /// Pushes the branch first. If it has an open pull request already, that one stays.
    package func create(_ request: NewPullRequest, in session: Session) async throws -> PullRequestStatus {
        let (target, gh) = try await targetWithGH(in: session)
        _ = try await git.write(in: session.projectPath) { try await ShippingService.push(in: $0) }
        guard try await pullRequest(of: target, gh)?.state != .open else { return try await status(in: session) }
        let subjects = try await target.repository.git(
            [
                "log", "--no-show-signature", "--no-merges", "--reverse", "--max-count=100", "--format=%s",
                "\(target.base.reference)..HEAD", "--",
            ]
        ).split(separator: "\n").map(String.init)
        let given = request.title.flatMap { $0.allSatisfy(\.isWhitespace) ? nil : $0 }
        let body: JSONValue = [
            "title": .string(given ?? (subjects.count == 1 ? subjects[0] : session.title)),
            "body": .string(request.body ?? subjects.map { "- \($0)" }.joined(separator: "\n")),
            "head": .string(target.head), "base": .string(target.base.name), "draft": .bool(request.isDraft == true),
        ]
        _ = try await gh.json("POST", "pulls", body: body)
        return try await status(in: session)
    }

    package func merge(_ request: PullRequestMerge, in session: Session) async throws -> PullRequestStatus {
        let method = request.method ?? .merge
        guard PullRequest.MergeMethod.known.contains(method) else {
            throw APIError(.validation, "The method must be merge, squash or rebase.")
        }
        let (target, gh) = try await targetWithGH(in: session)
        let open = try await openPullRequest(of: target, gh)
        let isKnown = try await target.repository.commit(named: open.head) != nil
        if isKnown, try await !target.repository.isAncestor("HEAD", of: open.head) {
            throw APIError(.conflict, "This branch has commits that the pull request lacks. Push them first.")
        }
        let body: JSONValue = ["merge_method": .string(method.rawValue), "sha": .string(request.head ?? open.head)]
        _ = try await gh.json("PUT", "pulls/\(open.number)/merge", body: body)
        return try await status(in: session)
    }

    /// Sends Claude what a failed check printed: its log if it ran on GitHub Actions, and otherwise its summary.
    package func sendLog(of checkID: String, in session: Session) async throws -> Receipt {
        let (target, gh) = try await targetWithGH(in: session)
        let open = try await openPullRequest(of: target, gh)
        guard
            let (check, json) = try await checks(of: open.head, gh).first(where: {
                $0.check.id == checkID && $0.check.status == .failed
            })
        else { throw APIError(.notFound, "The pull request has no failed check with this checkId.") }
        let log =
            if json["app"]?["slug"] == "github-actions" {
                TaskOutput(
                    drawing: try await gh.tail(of: "actions/jobs/\(checkID)/logs", limit: 256 << 10, children: children)
                ).text
            } else {
                [json["description"], json["output"]?["summary"], json["output"]?["text"]].compactMap { $0?.string }
                    .joined(separator: "\n")
            }
        return try await messenger.send(GitPrompt.fixing(check, of: open, log: log), to: session.id)
    }

    private func target(in repository: Repository) async throws -> Target {
        let branch = try await repository.settledBranch()
        guard let remote = try await repository.pushRemote(of: branch),
            let source = try await forge(remote, of: repository)
        else {
            throw APIError(.conflict, "This repository has no remote on a site such as GitHub.")
        }
        guard let base = try await repository.baseBranch() else {
            throw APIError(.conflict, "A pull request needs a branch other than \(branch). Create one first.")
        }
        // By convention, a fork calls the repository that it was made from `upstream`.
        let parent = try await repository.remotes().contains("upstream") ? forge("upstream", of: repository) : nil
        let destination = parent?.host == source.host ? parent ?? source : source
        return Target(
            repository: repository, branch: branch, base: base, source: source,
            link: source.linkForPullRequest(from: branch, into: base.name, of: destination),
            gh: await GitHubCLI(for: destination, settings: git.settings, emptyFolder: data.emptyFolder))
    }

    private func targetWithGH(in session: Session) async throws -> (Target, GitHubCLI) {
        let target = try await target(in: git.repository(around: session.projectPath))
        guard let gh = target.gh else {
            throw APIError(
                .conflict,
                "This needs `gh` on the server, logged in to \(target.source.host). Or push, and open \(target.link)")
        }
        return (target, gh)
    }

    private func forge(_ remote: String, of repository: Repository) async throws -> Forge? {
        try await repository.git.line("remote", "get-url", "--", remote).flatMap(Forge.init)
    }

    private func openPullRequest(of target: Target, _ gh: GitHubCLI) async throws -> PullRequest {
        guard let open = try await pullRequest(of: target, gh), open.state == .open else {
            throw APIError(.conflict, "This branch has no open pull request.")
        }
        return open
    }

    private func pullRequest(of target: Target, _ gh: GitHubCLI) async throws -> PullRequest? {
        let all = try await gh.json("GET", "pulls?state=all&head=\(Forge.encoded(target.head))").array ?? []
        guard let json = all.first(where: { $0["state"] == "open" }) ?? all.first,
            let number = json["number"]?.number.flatMap({ Int(exactly: $0) }),
            let head = json["head"]?["sha"]?.string, head.allSatisfy(\.isHexDigit)
        else { return nil }
        let state: PullRequest.State =
            json["state"] == "open" ? .open : json["merged_at"]?.string == nil ? .closed : .merged
        var found = PullRequest(
            number: number, title: json["title"]?.string ?? "",
            url: Self.link(json["html_url"]) ?? gh.repository.address, state: state, head: head)
        if state == .open { found.checks = try await checks(of: head, gh).map(\.check) }
        return found
    }

    /// GitHub has two kinds: check runs, and the older commit statuses.
    private func checks(of commit: String, _ gh: GitHubCLI) async throws -> [(
        check: PullRequest.Check, json: JSONValue
    )] {
        async let statuses = list("statuses", at: "commits/\(commit)/status", gh)
        return try await (list("check_runs", at: "commits/\(commit)/check-runs", gh) + statuses).map { json in
            let status: CommandRun.Status =
                switch (json["conclusion"] ?? json["state"])?.string {
                case nil, "pending": .running
                case "success": .passed
                case "skipped", "cancelled", "neutral", "stale": .stopped
                default: .failed
                }
            let check = PullRequest.Check(
                id: String(json["id"]?.number.flatMap { Int(exactly: $0) } ?? 0),
                name: (json["name"] ?? json["context"])?.string ?? "",
                status: status, url: Self.link(json["html_url"] ?? json["target_url"]))
            return (check, json)
        }
    }

    private func list(_ key: String, at path: String, _ gh: GitHubCLI) async throws -> [JSONValue] {
        var items: [JSONValue] = []
        for page in 1...10 where items.count == (page - 1) * 100 {
            items += try await gh.json("GET", "\(path)?per_page=100&page=\(page)")[key]?.array ?? []
        }
        return items
    }

    /// Any program can post a check, with any address.
    private static func link(_ json: JSONValue?) -> String? {
        json?.string.flatMap { $0.hasPrefix("https://") || $0.hasPrefix("http://") ? $0 : nil }
    }
}
