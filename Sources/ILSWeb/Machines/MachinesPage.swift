import HTTPServer
import ILSGate
import ILSLinks
import ILSPresentation
import ILSShared

/// The linked machines, and the form that links another.
struct MachinesPage {
    let overviews: OverviewSource
    let links: LinkService

    func addRoutes(to router: inout Router<Handler>) {
        router.page("/machines", show) { call in
            _ = try await links.add(call.posted("link"))
            return .reload
        }
        router.redirecting("/machines/:id/unlink") { call in
            try await links.remove(call.id)
            return "/machines"
        }
    }

    private func show(_ call: Call) async throws -> HTTPResponse {
        try await SetupFrame(MachinePhrase.title, in: .settings, back: "/settings", overviews: overviews).page {
            Tag.p(.class("hint")) { MachinePhrase.introduction }
            for machine in links.all.map(\.machine) {
                Component.item(machine.name) {
                    Component.badge(machine.badge)
                    Component.postButton(
                        "Unlink", to: "/machines/\(machine.id)/unlink", style: "danger",
                        confirmation: MachinePhrase.unlink(machine.name))
                } details: {
                    Component.blurb(machine.address)
                    Component.caution(machine.notice)
                }
            }
            Tag.form(.class("stack"), .post, .action("/machines"), .data("acts")) {
                Component.field(MachinePhrase.linkLabel, hint: MachinePhrase.linkHint) {
                    Tag.input(.name("link"), .attribute("inputmode", "url"), .flag("required"), .verbatim)
                }
                Tag.div(.data("problem-slot"))
                Tag.button(.class("button primary")) { "Link" }
            }
        }
    }
}
