import HTTPServer
import ILSAccess
import ILSGate
import ILSPresentation
import ILSServices
import ILSShared

/// The paired devices.
struct DevicesPage {
    let overviews: OverviewSource
    let revocation: DeviceRevocation
    let devicesService: DeviceService

    func show(_ call: Call) async throws -> HTTPResponse {
        let devices = try await devicesService.all(askedBy: call.device)
        return try await SetupFrame("Devices", in: .settings, back: "/settings", overviews: overviews).page {
            Tag.p(.class("hint")) {
                Component.sentence(Phrase.devices)
            }
            Tag.div(.class("cards")) { for device in devices { card(device, among: devices) } }
        }
    }

    func revoke(_ call: Call) async throws -> String {
        try await revocation.revoke(call.id, askedBy: call.device)
        return "/devices"
    }

    private func card(_ device: Device, among devices: [Device]) -> HTML {
        Tag.div(.class("card")) {
            Tag.span(.class("summary")) {
                Tag.span(.class("title")) { device.title }
                Tag.small { device.usage }
            }
            Component.postButton(
                "Revoke", to: "/devices/\(device.id)/revoke", style: "danger",
                confirmation: Phrase.revoke(device, among: devices))
        }
    }
}
