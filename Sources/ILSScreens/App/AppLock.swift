import Observation

/// Authenticates the device owner with Face ID, Touch ID or the passcode.
@MainActor
public protocol OwnerCheck: Sendable {
    /// False on a phone without a passcode.
    var isPossible: Bool { get }
    func confirm(reason: String) async -> Bool
}

/// The optional app lock. While the app is locked, no content shows and no SSH secret is read.
@MainActor @Observable
public final class AppLock {
    public private(set) var isEnabled: Bool
    public private(set) var isLocked: Bool
    public private(set) var problem: String?

    /// Stored with the secrets, which survive a reinstall, so that deleting the app does not remove the lock.
    private static let key = "lock"
    private let platform: Platform
    @ObservationIgnored private var isAsking = false
    @ObservationIgnored private var hasAskedUnprompted = false
    @ObservationIgnored private var waiters: [AsyncStream<Void>.Continuation] = []

    init(platform: Platform) {
        self.platform = platform
        // If the Keychain cannot be read, the app stays locked.
        let isEnabled = (try? platform.secrets.secret(for: Self.key) == nil) != true
        (self.isEnabled, isLocked) = (isEnabled, isEnabled)
    }

    /// The binding for the switch. It changes only after the owner has authenticated.
    public var isOn: Bool {
        get { isEnabled }
        set { Task { await setEnabled(newValue) } }
    }

    /// Asks once for each return to the app. The system's prompt makes the app inactive and active again, so asking
    /// every time would never end.
    public func offerToUnlock() async {
        guard isLocked, !hasAskedUnprompted else { return }
        hasAskedUnprompted = true
        await unlock()
    }

    public func unlock() async {
        // Unlocks if the passcode was removed: removing it required knowing it, and authentication is now impossible.
        guard isLocked, await confirm("Unlock ILS") || platform.owner?.isPossible != true else { return }
        isLocked = false
        for waiter in waiters { waiter.finish() }
        waiters = []
    }

    func setEnabled(_ isWanted: Bool) async {
        let isPossible = platform.owner?.isPossible == true
        problem = isWanted && !isPossible ? "Set a passcode for this phone first, in the Settings app." : nil
        guard isWanted != isEnabled, problem == nil else { return }
        guard await confirm(isWanted ? "Turn the lock on" : "Turn the lock off") || !isPossible else { return }
        do {
            try platform.secrets.setSecret(isWanted ? "on" : nil, for: Self.key)
            isEnabled = isWanted
        } catch {
            problem = error.sentence
        }
    }

    func shut() { (isLocked, hasAskedUnprompted) = (isEnabled, false) }

    /// Waits until the app is unlocked.
    func secret(for key: String) async throws -> String? {
        while isLocked {
            let (unlocked, waiter) = AsyncStream<Void>.makeStream()
            waiters.append(waiter)
            for await _ in unlocked {}
            try Task.checkCancellation()
        }
        return try platform.secrets.secret(for: key)
    }

    private func confirm(_ reason: String) async -> Bool {
        guard !isAsking, let owner = platform.owner, owner.isPossible else { return false }
        isAsking = true
        defer { isAsking = false }
        return await owner.confirm(reason: reason)
    }
}
