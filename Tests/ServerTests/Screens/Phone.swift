import Foundation
import HostSystem
import ILSPresentation
import ILSPush
import ILSShared
import Testing

@testable import ILSScreens

/// The app's models, driven as the views drive them, with files in the sandbox and secrets in memory.
@MainActor
final class Phone {
    struct Secrets: SecretStore {
        let values = Locked<[String: String]>([:])

        func secret(for key: String) -> String? { values.withLock { $0[key] } }
        func setSecret(_ secret: String?, for key: String) { values.withLock { $0[key] = secret } }
    }

    let box: Sandbox
    let secrets = Secrets()
    let owner = Owner()
    /// Set it before a launch, for the build with push.
    var pushSystem: PushSystemMock?
    /// What the app has asked of iOS's background time, in order.
    private(set) var backgroundRequests: [Bool] = []
    private let cloud: Cloud?
    private let folderName: String
    /// Every wait that the models have asked for. Those of a second or more pass twenty times as fast.
    let pauses = Locked<[Duration]>([])
    private(set) lazy var app = makeApp()
    private var tasks: [Task<Void, Never>] = []

    /// A phone that is paired with a new server, unless the test is about pairing.
    nonisolated static func run(
        _ script: Script = [:], isPaired: Bool = true, before prepare: (Sandbox) async throws -> Void = { _ in },
        _ test: @MainActor @Sendable (Phone) async throws -> Void
    ) async throws {
        try await Sandbox.run(script, before: prepare) { box in try await run(on: box, isPaired: isPaired, test) }
    }

    /// Like `run`, with the server pointed at a mock for GitHub and the MCP registry.
    nonisolated static func runWithGitHub(
        _ test: @MainActor @Sendable (Phone, GitHubMock) async throws -> Void
    ) async throws {
        try await Sandbox.runWithGitHub { box, gitHub in
            try await run(on: box, isPaired: true) { try await test($0, gitHub) }
        }
    }

    private nonisolated static func run(
        on box: Sandbox, isPaired: Bool, _ test: @MainActor @Sendable (Phone) async throws -> Void
    ) async throws {
        let phone = await Phone(box)
        defer { Task { await phone.quit() } }
        await phone.app.launch()
        if isPaired { try await phone.pair(with: box) }
        try await test(phone)
    }

    /// Another phone in the same sandbox needs a folder of its own.
    init(_ box: Sandbox, folder: String = "phone", cloud: Cloud? = nil) {
        (self.box, folderName, self.cloud) = (box, folder, cloud)
    }

    var workspace: Workspace { get throws { try #require(app.workspace) } }

    var pairing: PairingModel {
        get throws { if case .onboarding(let model) = app.stage { model } else { try #require(app.extraPairing) } }
    }

    func link(from server: Sandbox) async throws -> String {
        String(try #require(await server.ils("pair").firstMatch(of: /\S+\/pair#\w+/)).0)
    }

    func pair(with server: Sandbox) async throws {
        if app.workspace != nil { app.addServer() }
        try pairing.isScanning = true
        try await pairing.scanned(link(from: server))
        try await pairing.pair()
        try await showWorkspace()
    }

    func showWorkspace() async throws {
        let workspace = try workspace
        tasks.append(Task { await workspace.run() })
        try await wait { workspace.connection.state != .connecting }
    }

    /// Ends the app and starts it again.
    func relaunch() async throws {
        await quit()
        app = makeApp()
        await app.launch()
        if app.workspace != nil { try await showWorkspace() }
    }

    /// Fills in the sheet for a new session, and returns the chat that it leads to.
    func startSession(in folder: String? = nil, fill: (SessionFormModel) -> Void = { _ in }) async throws -> ChatModel {
        try workspace.navigation.present(.newSession())
        let sheet = SessionFormModel(sessionID: nil, in: try workspace)
        await sheet.load()
        await sheet.folder.open(folder ?? box.project)
        fill(sheet)
        await sheet.save(trusting: true)
        return try await showChat()
    }

    /// The model of the chat that navigation points at.
    func showChat() async throws -> ChatModel {
        var messageID: String?
        if case .chat(_, let found) = try workspace.navigation.path.last { messageID = found }
        let chat = ChatModel(sessionID: try #require(workspace.navigation.sessionID), at: messageID, in: try workspace)
        show { await chat.run() }
        try await wait { chat.state != .loading }
        return chat
    }

    /// Runs a screen's task, as its view does while it is showing.
    @discardableResult
    func show(_ run: @escaping @MainActor () async -> Void) -> Task<Void, Never> {
        let task = Task { await run() }
        tasks.append(task)
        return task
    }

    func wait(at location: SourceLocation = #_sourceLocation, until holds: () throws -> Bool) async throws {
        let happened = await waitUntil(within: .seconds(20)) { (try? holds()) == true }
        try #require(happened, "It did not happen in time.", sourceLocation: location)
    }

    /// Sends a message and waits until the chat is at rest with these texts.
    func say(
        _ text: String, in chat: ChatModel, expecting texts: [String], at location: SourceLocation = #_sourceLocation
    ) async throws {
        await chat.send(text)
        try await wait(at: location) { chat.texts == texts && chat.stopLabel == nil }
    }

    private func quit() async {
        for tab in app.ssh.tabs.all { tab.stop() }
        for profile in app.ssh.profiles.all { app.ssh.link(to: profile).disconnect() }
        for task in tasks { task.cancel() }
        for task in tasks { await task.value }
        // Saving is in the background. A real app gets a few seconds for it.
        let _: Bool? = await FileStore(folder: URL(filePath: box.home)).load("after all saves")
        tasks = []
    }

    private func makeApp() -> AppModel {
        let folder = URL(filePath: box.home).appending(path: folderName)
        var platform = Platform(
            deviceName: "Test phone", secrets: secrets, dataFolder: folder.appending(path: "data"),
            cacheFolder: folder.appending(path: "cache"))
        (platform.owner, platform.cloud) = (owner, cloud)
        platform.push = pushSystem.map { ($0, $0.shared) }
        platform.stayAwake = { [weak self] in self?.backgroundRequests.append($0) }
        platform.pause = { [pauses] duration in
            pauses.withLock { $0.append(duration) }
            try await Task.sleep(for: duration >= .seconds(1) ? duration / 20 : duration)
        }
        return AppModel(platform: platform)
    }
}

extension [TimelineRow] {
    /// The prompts and replies.
    var texts: [String] {
        compactMap { row in
            switch row.content {
            case .prompt(_, let text, _), .reply(let text): text
            default: nil
            }
        }
    }

    var calls: [ToolCall] { compactMap { if case .tool(let call) = $0.content { call } else { nil } } }
}

extension ChatModel {
    var texts: [String] { rows.texts }

    var cards: [ApprovalCard] { rows.compactMap { if case .approval(let card) = $0.content { card } else { nil } } }

    func send(_ text: String) async {
        composer.text = text
        await send()
    }
}
