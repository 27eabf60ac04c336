import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The server's alert settings and its hook. The switches hold the user's choices; call `saveSwitches` after each
/// change.
@MainActor @Observable
public final class AlertsModel {
    public struct Switches: Equatable, Sendable {
        public var hook = false
        public var finishedTurns = true
        public var terminalTurns = true
    }

    public var switches = Switches()
    /// The form for ntfy or a webhook.
    public var webhook = AlertsModel.blankWebhook
    /// The form for the key of Apple's push service.
    public var keyText = ""
    public var keyID = ""
    public var teamID = ""
    public private(set) var state = LoadState.loading
    private(set) var settings: AlertSettings?
    private(set) var hook: HookStatus?
    /// Nil before the first test.
    private(set) var outcomes: [AlertOutcome]?
    public private(set) var isBusy = false

    private static let blankWebhook = Webhook(address: "", format: .ntfy, opens: .app)
    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var includesDetails: Bool {
        get { webhook.includesDetails == true }
        set { webhook.includesDetails = newValue }
    }

    public var opensApp: Bool {
        get { webhook.opens == .app }
        set { webhook.opens = newValue ? .app : .browser }
    }

    /// Whether to ask if the test alert has arrived.
    public var canConfirm: Bool { outcomes?.contains(where: \.needsConfirming) == true }

    public var hasWebhook: Bool { settings?.webhook != nil }
    /// Nil until the server has a key.
    public var pushSummary: String? { settings?.apns?.summary }
    public var pushProblem: String? { settings?.apns.flatMap { $0.problem ?? workspace.app?.push.problem } }
    public var canSaveKey: Bool { !isBusy && ![keyText, keyID, teamID].contains("") }
    public var hookProblem: String? { hook?.problem }
    public var hookNeedsRepair: Bool { hook?.needsRepair == true }
    public var testNote: String { settings?.offNotice ?? settings?.pushSummary ?? AlertWording.introduction }

    /// A line for each channel that the last test went to.
    public var testResults: [StateLabel] { outcomes.map(AlertWording.results) ?? [] }

    public var canSaveWebhook: Bool { !isBusy && isWebhookEdited && !webhook.address.allSatisfy(\.isWhitespace) }

    /// Loads, and again whenever the server comes back, until its task is cancelled.
    public func run() async { await workspace.keepFresh { [self] in await refresh() } }

    public func refresh() async {
        do {
            let loaded = try await workspace.connection.perform {
                (try await $0.alertSettings(), try await $0.hookStatus())
            }
            guard !isBusy else { return }
            show(loaded.0)
            (hook, state) = (loaded.1, .loaded)
            switches = savedSwitches
        } catch {
            state.fail(with: error)
        }
    }

    /// If that fails, the switch goes back.
    public func saveSwitches() async {
        let wanted = switches
        guard wanted != savedSwitches, !isBusy else { return }
        if wanted.hook != savedSwitches.hook {
            hook = await attempt { try await wanted.hook ? $0.installHook() : $0.removeHook() } ?? hook
        } else {
            let choices = AlertChoices(finishedTurns: wanted.finishedTurns, terminalTurns: wanted.terminalTurns)
            if let saved = await attempt({ try await $0.chooseAlerts(choices) }) { show(saved) }
        }
        switches = savedSwitches
    }

    public func repairHook() async { hook = await attempt { try await $0.installHook() } ?? hook }

    /// If that fails, what was typed stays.
    public func saveWebhook() async {
        guard canSaveWebhook else { return }
        await changeWebhook { [webhook] in try await $0.saveWebhook(webhook) }
    }

    public func removeWebhook() async { await changeWebhook { try await $0.removeWebhook() } }

    /// The app registers as soon as the server says that it has the key.
    public func saveKey() async {
        let key = APNsKey(key: keyText, keyId: keyID, teamId: teamID)
        guard await attempt({ try await $0.call(Routes.saveAPNsKey, body: key) }) != nil else { return }
        keyText = ""
        await workspace.connection.check()
        await workspace.app?.push.sync(workspace)
        await refresh()
    }

    public func removeKey() async {
        if let saved = await attempt({ try await $0.call(Routes.removeAPNsKey) }) { show(saved) }
    }

    public func test() async {
        outcomes = await attempt { try await $0.testAlerts() }
        await refresh()
    }

    public func confirm() async {
        guard let saved = await attempt({ try await $0.confirmAlert(on: .webhook) }) else { return }
        show(saved)
        outcomes = nil
        workspace.toasts.show(AlertWording.confirmed)
    }

    private var isWebhookEdited: Bool { webhook != settings?.webhook ?? Self.blankWebhook }

    private var savedSwitches: Switches {
        Switches(
            hook: hook?.isInstalled == true, finishedTurns: settings?.choices.finishedTurns != false,
            terminalTurns: settings?.choices.terminalTurns != false)
    }

    private func show(_ loaded: AlertSettings) {
        if !isWebhookEdited { webhook = loaded.webhook ?? Self.blankWebhook }
        settings = loaded
    }

    private func changeWebhook(_ change: @escaping @MainActor (ILSClient) async throws -> AlertSettings) async {
        guard let saved = await attempt(change) else { return }
        (settings, webhook, outcomes) = (saved, saved.webhook ?? Self.blankWebhook, nil)
    }

    private func attempt<Value: Sendable>(_ call: @escaping @MainActor (ILSClient) async throws -> Value) async
        -> Value?
    {
        isBusy = true
        defer { isBusy = false }
        return await workspace.attempt(call)
    }
}
