import Foundation
import ILSPresentation
import ILSPush
import ILSScreens

/// The iPhone app without its views, for `Tools/bench/phone.py`. It drives the screen models as the views do.
///
///     PhoneBench FOLDER pair LINK | home | scroll SESSION
///
/// It prints what it was shown as a line of JSON, and then stays until its input ends, so that it can be measured.
@main @MainActor
struct PhoneBench {
    struct Failure: Error { let reason: String }

    let app: AppModel

    static func main() async throws {
        let arguments = CommandLine.arguments
        guard arguments.count >= 3, let subject = arguments.last else {
            throw Failure(reason: "Arguments are missing.")
        }
        let bench = await PhoneBench(in: URL(filePath: arguments[1]))
        switch arguments[2] {
        case "pair": try await report(bench.pair(with: subject))
        case "home": try await report(bench.home())
        case "scroll": try await report(bench.scroll(through: subject))
        default: throw Failure(reason: "There is no such job.")
        }
    }

    private init(in folder: URL) async {
        app = AppModel(
            platform: Platform(
                deviceName: "Bench", secrets: FileSecrets(folder: folder), dataFolder: folder.appending(path: "data"),
                cacheFolder: folder.appending(path: "cache")))
        await app.launch()
    }

    private func pair(with link: String) async throws -> [String] {
        guard case .onboarding(let pairing) = app.stage else { throw Failure(reason: "It is paired already.") }
        pairing.address = link
        await pairing.pair()
        if let problem = pairing.problem { throw Failure(reason: problem) }
        return app.servers.all.map(\.name)
    }

    private func home() async throws -> Home {
        let workspace = try showWorkspace()
        let dashboard = DashboardModel(in: workspace)
        Task { await dashboard.run() }
        Task { await workspace.recent.load() }
        try await wait { ![dashboard.stats.state, dashboard.changes.state, workspace.recent.state].contains(.loading) }
        return Home(
            sessions: dashboard.stats.value?.sessions.total, projects: dashboard.stats.value?.projects.total,
            recent: workspace.recent.items.map(\.id))
    }

    /// From the end to the start and back. Returns the prompts that were shown on each way.
    private func scroll(through sessionID: String) async throws -> [String: Set<String>] {
        let chat = ChatModel(sessionID: sessionID, in: try showWorkspace())
        Task { await chat.run() }
        try await wait { chat.state != .loading }
        var up = prompts(in: chat)
        while chat.hasEarlier, app.toasts.current == nil {
            await chat.showEarlier()
            up.formUnion(prompts(in: chat))
        }
        var down = prompts(in: chat)
        while chat.hasLater, app.toasts.current == nil {
            await chat.showLater()
            down.formUnion(prompts(in: chat))
        }
        return ["up": up, "down": down]
    }

    private func prompts(in chat: ChatModel) -> Set<String> {
        Set(chat.rows.compactMap { if case .prompt(_, let text, _) = $0.content { text } else { nil } })
    }

    private func showWorkspace() throws -> Workspace {
        guard let workspace = app.workspace else { throw Failure(reason: "It is not paired.") }
        Task { await workspace.run() }
        Task { await workspace.inbox.run() }
        return workspace
    }

    private func wait(until holds: () -> Bool) async throws {
        let deadline = ContinuousClock.now + .seconds(60)
        while !holds() {
            guard ContinuousClock.now < deadline else { throw Failure(reason: "The screen did not load.") }
            try await Task.sleep(for: .milliseconds(1))
        }
    }

    private static func report(_ shown: some Encodable) throws {
        try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(shown) + [0x0A])
        _ = readLine()
    }
}

private struct Home: Encodable {
    let sessions: Int?
    let projects: Int?
    let recent: [String]
}

/// Replaces the Keychain. The only token that it stores belongs to a throw-away server.
private struct FileSecrets: SecretStore {
    let folder: URL

    func secret(for key: String) -> String? { try? String(contentsOf: folder.appending(path: key), encoding: .utf8) }

    func setSecret(_ secret: String?, for key: String) throws {
        let file = folder.appending(path: key)
        guard let secret else { return try FileManager.default.removeItem(at: file) }
        try secret.write(to: file, atomically: true, encoding: .utf8)
    }
}
