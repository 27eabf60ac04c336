import Foundation
import ILSShared

/// Lets a new device in, in exchange for a code that only the server's owner can get.
package actor PairingService {
    private let devices: DeviceService
    private var codes = PairingCodes()

    init(devices: DeviceService) { self.devices = devices }

    package func newCode(for device: Device? = nil) -> String { codes.issue(at: Date(), for: device?.id) }

    package func pair(_ request: PairingRequest, from address: String) async throws -> Pairing {
        // First, so that a bad name does not use up the code.
        let name = try DeviceService.checked(name: request.deviceName)
        let inviterID = try codes.redeem(request.code, from: address, at: Date())
        return try await devices.add(named: name, invitedBy: inviterID)
    }
}
