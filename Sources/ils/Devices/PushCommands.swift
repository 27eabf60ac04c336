import HostSystem
import ILSAlerts
import ILSCore
import ILSShared

/// `ils push`. The server reads the key each time, so it need not be told, nor be running.
struct PushCommands {
    let user: UserEnvironment

    /// Apple names the file after the key's ID.
    func setUp(file: String, teamID: String, keyID: String?) async throws {
        guard let keyID = keyID ?? file.firstMatch(of: /AuthKey_([A-Z0-9]{10})/).map({ String($0.1) }) else {
            throw UsageError("The file's name does not have the key's ID, so give that after the team's.")
        }
        try await setKey(APNsKey(key: try Files.text(of: file), keyId: keyID, teamId: teamID))
        Terminal.say(
            "The key is saved. Open the iPhone app, allow its notifications, and send a test under Settings › Alerts.")
    }

    func remove() async throws {
        try await setKey(nil)
        Terminal.say("The key is removed.")
    }

    private func setKey(_ key: APNsKey?) async throws {
        let core = try await CoreServices(
            in: user.data, settings: user.settings(), log: .standardError, clock: SystemTime())
        try await APNsSigner(core: core).setKey(key)
        await core.database.close()
    }
}
