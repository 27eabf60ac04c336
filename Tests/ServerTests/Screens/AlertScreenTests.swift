import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct AlertScreenTests {
    @Test func anAddressIsSavedMaskedAndTestedAndTheSwitchesReachTheServer() async throws {
        try await Phone.run { phone in
            let model = AlertsModel(in: try phone.workspace)
            await model.refresh()
            await model.test()
            #expect(model.state == .loaded && model.outcomes == [] && !model.canSaveWebhook)

            model.webhook.address = "my-topic"
            await model.saveWebhook()
            await model.refresh()
            #expect(phone.app.toasts.current?.tone == .error && model.webhook.address == "my-topic")

            // The server itself stands in for a service that wants a login.
            model.webhook.address = try phone.workspace.connection.server.address.absoluteString + "/my-topic"
            await model.saveWebhook()
            #expect(model.webhook.address.hasSuffix("/••••••") && !model.canSaveWebhook)
            await model.test()
            #expect(model.outcomes?.first?.sentence.contains("status 401: ") == true && !model.canConfirm)
            #expect(model.settings?.webhook?.opens == .app)

            let home = DashboardModel(in: try phone.workspace)
            phone.show { await home.run() }
            try await phone.wait { home.alertsNotice == "Alerts are off until a test alert has arrived." }
            await model.confirm()
            await home.rescan()
            #expect(home.alertsNotice == nil)
            await model.removeWebhook()
            #expect(model.settings?.hasChannel == false && model.webhook.address.isEmpty)

            model.switches.terminalTurns = false
            await model.saveSwitches()
            model.switches.hook = true
            await model.saveSwitches()
            #expect(model.settings?.choices == AlertChoices(finishedTurns: true, terminalTurns: false))
            #expect(
                model.hook?.isWorking == true && phone.box.read(".claude/settings.json")?.contains("hook ask") == true)

            try phone.box.write("{", to: ".claude/settings.json")
            model.switches.hook = false
            await model.saveSwitches()
            #expect(model.switches.hook)
        }
    }
}
