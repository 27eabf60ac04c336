/// Where the branch of a session's folder stands. The figures are as of the last fetch.
public struct BranchStatus: Codable, Equatable, Sendable {
    /// How many commits each of two branches has that the other lacks.
    public struct Distance: Codable, Equatable, Sendable {
        /// The other branch.
        public var name: String
        public var ahead: Int
        public var behind: Int

        package init(name: String, ahead: Int, behind: Int) {
            self.name = name
            self.ahead = ahead
            self.behind = behind
        }
    }

    /// Absent on a detached HEAD.
    public var branch: String?
    /// The branch that it follows on a remote, if any.
    public var upstream: Distance?
    /// The branch that it is meant to be merged into. Nil for that branch itself.
    public var base: Distance?
    /// The remote that a push goes to.
    public var remote: String?
    /// The number of files with uncommitted changes.
    public var uncommitted = 0
    /// What is under way, such as `merge` or `rebase`.
    public var operation: String?
    /// Present if the folder is in a linked worktree.
    public var worktree: Worktree?

    package init() {}
}

/// A further checkout of a repository.
public struct Worktree: Codable, Equatable, Sendable {
    public var path: String
    /// The first 20 of its files and folders that git ignores. They go when it is removed.
    public var ignored: [String]
    /// The number of commits that no other branch has, here or on a remote.
    public var unsharedCommits: Int

    package init(path: String, ignored: [String], unsharedCommits: Int) {
        self.path = path
        self.ignored = ignored
        self.unsharedCommits = unsharedCommits
    }
}

/// The pull request of a session's branch, or how to open one.
public struct PullRequestStatus: Codable, Equatable, Sendable {
    /// The branch's latest, if `gh` can see one.
    public var pullRequest: PullRequest?
    /// Whether ILS can open one, through `gh`.
    public var canCreate = false
    /// The forge's own page for opening one.
    public var createURL: String?
    /// What stands in the way, if anything does.
    public var note: String?

    package init() {}
}

public struct PullRequest: Codable, Equatable, Sendable {
    public struct State: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let open = Self(rawValue: "open")
        public static let closed = Self(rawValue: "closed")
        public static let merged = Self(rawValue: "merged")
    }

    /// One of the checks that the forge runs.
    public struct Check: Codable, Equatable, Identifiable, Sendable {
        public var id: String
        public var name: String
        /// `running`, `passed`, `failed`, or `stopped` if it was skipped or cancelled.
        public var status: CommandRun.Status
        public var url: String?

        package init(id: String, name: String, status: CommandRun.Status, url: String?) {
            self.id = id
            self.name = name
            self.status = status
            self.url = url
        }
    }

    public struct MergeMethod: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let merge = Self(rawValue: "merge")
        public static let squash = Self(rawValue: "squash")
        public static let rebase = Self(rawValue: "rebase")

        public static let known: [Self] = [.merge, .squash, .rebase]
    }

    public var number: Int
    public var title: String
    public var url: String
    public var state: State
    /// Its latest commit.
    public var head: String
    public var checks: [Check] = []

    package init(number: Int, title: String, url: String, state: State, head: String) {
        self.number = number
        self.title = title
        self.url = url
        self.state = state
        self.head = head
    }
}

package struct BranchRequest: Codable, Sendable {
    package var name: String

    package init(name: String) { self.name = name }
}

package struct CommitSuggestion: Codable, Sendable {
    package var message: String

    package init(message: String) { self.message = message }
}

package struct NewPullRequest: Codable, Sendable {
    /// The session's title if absent.
    package var title: String?
    /// A list of the commits if absent.
    package var body: String?
    package var isDraft: Bool?

    package init(title: String?, body: String?, isDraft: Bool?) {
        (self.title, self.body, self.isDraft) = (title, body, isDraft)
    }
}

package struct PullRequestMerge: Codable, Sendable {
    package var method: PullRequest.MergeMethod?
    /// The commit that the user saw. The merge fails if the pull request has moved on.
    package var head: String?

    package init(method: PullRequest.MergeMethod?, head: String?) { (self.method, self.head) = (method, head) }
}

package struct CheckLogRequest: Codable, Sendable {
    package var checkId: String

    package init(checkId: String) { self.checkId = checkId }
}
