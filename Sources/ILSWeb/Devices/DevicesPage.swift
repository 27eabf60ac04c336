import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

struct DevicesPage {
    let services: Services

    func show(_ call: Call) async throws -> HTTPResponse {
        let devices = try await services.devices.all()
        return try await Shell(title: "Devices", place: .devices, services: services).page {
            Tag.p(.class("hint")) {
                Component.sentence("Each of these can run commands on this machine. To add one, run `ils pair` there.")
            }
            Tag.div(.class("cards")) { for device in devices { card(device, isCurrent: device.id == call.device?.id) } }
        }
    }

    private func card(_ device: Device, isCurrent: Bool) -> HTML {
        Tag.div(.class("card")) {
            Tag.span(.class("summary")) {
                Tag.span(.class("title")) { device.name + (isCurrent ? " (this one)" : "") }
                Tag.small { device.usage }
            }
            Component.postButton(
                "Revoke", to: "/devices/\(device.id)/revoke", style: "danger",
                confirmation: "Revoke \(device.name)? It will need a new code to connect again.")
        }
    }
}
