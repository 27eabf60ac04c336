import ILSAccess
import ILSPresentation

/// `ils address`, `ils pair`, `ils token` and `ils devices`.
struct DeviceCommands {
    let user: UserEnvironment

    func address() async throws {
        guard let address = try await ControlChannel(in: user.data).ask(.address) else {
            throw Failure("The server is not running. Start it with `ils`.")
        }
        Terminal.say(address)
    }

    func pair() async throws {
        guard let invitation = try await ControlChannel(in: user.data).ask(.invitation(reach: nil)) else {
            throw Failure("The server is not running. Start it with `ils`, then run `ils pair` again.")
        }
        Terminal.say(invitation)
    }

    /// A server that is not running announces the new device when it starts.
    func createToken(named name: String) async throws {
        Terminal.say(try await DeviceService.using(user.data) { try await $0.add(named: name).token })
        _ = try? await ControlChannel(in: user.data).ask(.announceNewDevices)
    }

    func list() async throws {
        let devices = try await DeviceService.using(user.data) { try await $0.all() }
        if devices.isEmpty { Terminal.say("No device is paired.") }
        for device in devices { Terminal.say("\(device.id)  \(device.name)  (\(device.usage))") }
    }

    /// Through the server if it runs, since only it can close the device's streams.
    func revoke(_ id: String) async throws {
        if try await ControlChannel(in: user.data).ask(.revoke(deviceID: id)) == nil {
            try await DeviceService.using(user.data) { try await $0.revoke(id) }
        }
        Terminal.say("Revoked.")
    }
}
