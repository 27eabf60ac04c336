import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSShared

/// Adds the routes for checks, commits, branches, pull requests and worktrees.
struct ShippingRoutes: Sendable {
    let sessions: SessionService
    let chat: ChatService
    let git: GitServices

    func add(to router: inout Router<Handler>) {
        addCheckRoutes(to: &router)
        addBranchRoutes(to: &router)
        router.add(Routes.pullRequest) { call, _ in try await git.pullRequests.status(in: session(of: call)) }
        router.add(Routes.createPullRequest) { call, request in
            try await git.pullRequests.create(request, in: session(of: call))
        }
        router.add(Routes.mergePullRequest) { call, request in
            try await git.pullRequests.merge(request, in: session(of: call))
        }
        router.add(Routes.sendCheckLog) { call, request in
            try await git.pullRequests.sendLog(of: request.checkId, in: session(of: call))
        }
        router.add(Routes.updateWorktree) { call, _ in try await git.worktrees.update(in: session(of: call)) }
        router.add(Routes.mergeWorktree) { call, _ in try await git.worktrees.merge(in: session(of: call)) }
        router.add(Routes.removeWorktree) { call, _ in
            try await chat.removeWorktree(of: call.id, keepingBranch: call.flag("keepBranch"))
            return Deletion()
        }
    }

    private func addCheckRoutes(to router: inout Router<Handler>) {
        router.add(Routes.projectCheck) { call, _ in try await git.commands.check(of: call.id) }
        router.add(Routes.setProjectCheck) { call, check in try await git.commands.setCheck(check, of: call.id) }
        router.add(Routes.worktreeSetup) { call, _ in try await git.commands.setup(of: call.id) }
        router.add(Routes.setWorktreeSetup) { call, setup in try await git.commands.setSetup(setup, of: call.id) }
        for kind in CommandRun.Kind.allCases {
            router.add(Routes.run(kind)) { call, _ in try await git.checks.latest(kind, in: session(of: call)) }
            router.add(Routes.start(kind)) { call, _ in try await git.checks.start(kind, in: session(of: call)) }
            router.add(Routes.stop(kind)) { call, _ in
                let session = try await session(of: call)
                await git.checks.stop(kind, in: session.id)
                return try await git.checks.latest(kind, in: session)
            }
            router.add(Routes.sendFailure(kind)) { call, _ in
                try await git.checks.sendFailure(of: kind, in: session(of: call))
            }
        }
    }

    private func addBranchRoutes(to router: inout Router<Handler>) {
        router.add(Routes.commit) { call, request in
            try await git.service.commit(request, around: session(of: call).projectPath)
        }
        router.add(Routes.suggestCommit) { call, _ in
            CommitSuggestion(message: try await chat.suggestCommitMessage(in: call.id))
        }
        router.add(Routes.branch) { call, _ in
            try await git.shipping.status(in: sessions.session(call.id, evenIfDeleted: true))
        }
        router.add(Routes.createBranch) { call, request in
            try await git.shipping.createBranch(request.name, in: session(of: call))
        }
        router.add(Routes.fetch) { call, _ in try await git.shipping.fetch(in: session(of: call)) }
        router.add(Routes.pull) { call, _ in try await git.shipping.pull(in: session(of: call)) }
        router.add(Routes.push) { call, _ in try await git.shipping.push(in: session(of: call)) }
    }

    private func session(of call: Call) async throws -> Session { try await sessions.session(call.id) }
}
