import Foundation
import ILSCore
import ILSShared

/// Pairs a new device in exchange for a code that only the server's owner can get.
///
/// It owns the unused codes and the record of wrong guesses. A code is checked and consumed with no `await` in between,
/// so it works only once. Calls interleave only while the new device is being stored.
package actor PairingService {
    private let devices: DeviceService
    private let clock: any TimeSource
    private var codes = PairingCodes()

    init(devices: DeviceService, clock: any TimeSource) { (self.devices, self.clock) = (devices, clock) }

    package func newCode(for device: Device? = nil) -> String { codes.issue(at: clock.now, for: device?.id) }

    /// Gives up the unused codes, for the server that takes this one's place.
    package func handOverCodes() -> [String: PairingCodes.Issued] {
        defer { codes.issued = [:] }
        return codes.issued
    }

    package func takeOver(_ issued: [String: PairingCodes.Issued]) { codes.issued.merge(issued) { own, _ in own } }

    package func pair(_ request: PairingRequest, from address: String, as kind: DeviceService.Credential = .token)
        async throws -> Pairing
    {
        // Check the name first, so that an invalid name does not use up the code.
        let name = try DeviceService.checked(name: request.deviceName)
        let inviterID = try codes.redeem(request.code, from: address, at: clock.now)
        return try await devices.add(named: name, invitedBy: inviterID, holding: kind, isLink: request.isLink == true)
    }
}
