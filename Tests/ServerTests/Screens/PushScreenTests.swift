import Foundation
import ILSPresentation
import ILSPush
import ILSShared
import Testing

@testable import ILSScreens

struct PushScreenTests {
    private static let script: Script = [
        "Touch": [.reply(.bash("touch secret-name")), .reply(.text("Touched."))],
        "Long": [.reply(.bash("touch " + String(repeating: "é", count: 300))), .reply(.text("Denied."))],
    ]

    @Test func workIsFinishedFromTheLockScreenAndAppleReadsNothing() async throws {
        try await Phone.runWithPush(Self.script) { phone, system in
            let (box, session) = (phone.box, try await phone.box.newSession())
            try await box.client.send("Touch", to: session.id)
            let approval = try await phone.receive("")
            #expect(approval.content.body.contains("touch secret-name") && approval.content.category == "allow+deny")
            #expect(approval.content.badge == 1 && system.shared.glance.headline == "1 waiting for you")
            try phone.workspace.connection.checkNow()
            try await phone.wait { system.activity?.waiting == 1 && !box.pushes("liveactivity").isEmpty }

            // The action starts an app that has no window.
            try await phone.relaunch()
            phone.app.setActive(false)
            await phone.app.respond(to: approval.sealed, with: .allow)
            let finished = try await phone.receive("Claude has finished")
            #expect(box.read("app/secret-name") == "" && finished.content.category == "reply" && system.reports.isEmpty)
            try await phone.wait {
                !box.pushes("background").isEmpty && box.pushes("liveactivity").last?.aps?["event"] == "end"
            }
            await phone.app.push.receive(box.pushes("background").first?.sealed)
            #expect(Array(system.showing.values) == [finished.sealed])
            await phone.app.respond(to: approval.sealed, with: .deny)
            #expect(system.reports.last?.hasSuffix("This request was already answered or withdrawn.") == true)

            let count = box.pushes().count
            await phone.app.respond(to: finished.sealed, with: .reply, text: "Long")
            let long = try await phone.receive("", after: count)
            #expect(long.content.category == "deny")
            await phone.app.respond(to: long.sealed, with: .allow)
            #expect(try await box.client.permissions().total == 1 && system.reports.count == 2)

            // Opening the app removes an alert whose withdrawal has not arrived.
            await phone.app.respond(to: long.sealed, with: .deny)
            phone.app.setActive(true)
            try await phone.wait { Array(system.showing.values) == [finished.sealed] }
            await phone.app.respond(to: finished.sealed, with: nil)
            #expect(try phone.workspace.navigation.sessionID == session.id)

            let all = ["alert", "background", "liveactivity"].flatMap(box.pushes)
            #expect(all.allSatisfy { $0.status == 200 } && Set(all.map { $0.headers["authorization"] }).count == 1)
            #expect(
                ["secret-name", "Touched", session.id].allSatisfy {
                    box.read("apns/requests.jsonl")?.contains($0) == false
                })
            #expect(all.last?.aps?["content-state"]?["waiting"] != nil && all.first?.aps?["category"] == nil)

            var changed = long.sealed
            changed.sealed[20] ^= 1
            #expect(system.shared.receive(changed) == .plain && PushContent.plain.category.isEmpty)

            try await box.stop()
            await phone.app.respond(to: long.sealed, with: .deny)
            await phone.app.respond(to: finished.sealed, with: .reply, text: "Later")
            #expect(system.reports.count == 4 && system.reports.last?.hasSuffix(Outbox.stillWaits) == true)
            #expect(try phone.workspace.outbox.messages(in: session.id).map(\.text) == ["Later"])
        }
    }

    @Test func eachOfApplesRefusalsIsNamedOrRetried() async throws {
        try await Phone.runWithPush { phone, system in
            let (box, model) = (phone.box, AlertsModel(in: try phone.workspace))
            let problem = { (refusals: String) in
                try box.write(refusals, to: "apns/refusals")
                await model.test()
                return model.outcomes?.first?.problem ?? ""
            }
            let doctor = { try await box.client.call(Routes.doctor).items.first { $0.id == "alerts" }?.detail ?? "" }
            #expect(try await problem("413 PayloadTooLarge") == "")
            await phone.app.push.receive(try await phone.receive("Alerts work").sealed)
            #expect(try await doctor() == "A test alert has arrived.")
            #expect(try await problem("403 ExpiredProviderToken").contains("clock"))
            #expect(try await doctor().contains("expired"))
            #expect(try await problem("500 InternalServerError").contains("status 500"))

            let key = try #require(box.read(Sandbox.pushKeyFile))
            (model.keyText, model.keyID, model.teamID) = (String(key.prefix(90)), "KEY4567890", "OTHER67890")
            await model.saveKey()
            #expect(phone.app.toasts.current?.text.hasPrefix("This is not a push key.") == true)
            model.keyText = key
            await model.saveKey()
            #expect(
                try await problem("").contains("InvalidProviderToken") && model.pushProblem?.contains("team ID") == true
            )
            #expect(try await doctor().contains("refuses the push key"))
            for saved in [key.replacing("\n", with: " "), "\u{FEFF}" + key.replacing("\n", with: "\r\n")] {
                (model.keyText, model.teamID) = (saved, " TEAM567890\n")
                await model.saveKey()
                #expect(try await problem("") == "" && model.keyText.isEmpty && model.pushProblem == nil)
            }

            // A real alert is tried again.
            let count = box.pushes().count
            try box.write("503 ServiceUnavailable", to: "apns/refusals")
            _ = try await box.newToken()
            _ = try await phone.receive("A new device", after: count)
            #expect(box.pushes().dropFirst(count).map(\.status) == [503, 200])

            system.bundleID = "com.example.other"
            try await phone.app.push.sync(phone.workspace)
            #expect(try await problem("").contains("same team"))
            system.provisioningProfile = nil
            try await phone.app.push.sync(phone.workspace)
            #expect(try await problem("").contains("production environment"))
            (system.bundleID, system.provisioningProfile) = (
                PushSystemMock().bundleID, PushSystemMock().provisioningProfile
            )
            try await phone.app.push.sync(phone.workspace)
            #expect(
                try await problem("410 Unregistered").contains("no longer knows") && model.settings?.apns?.devices == []
            )
            try await phone.relaunch()
            try await phone.wait { try phone.workspace.pushRegistration != nil }
            try box.write("429 TooManyRequests", to: "apns/refusals")
            #expect(try await box.client.testAlerts().first?.problem?.contains("too many requests") == true)
        }
    }

    @Test func siriStartsAsksAboutAndStopsWork() async throws {
        try await Phone.run(Self.script) { phone in
            let (box, siri) = (phone.box, Assistant(phone.app))
            #expect(await siri.whatNeedsMe() == "Nothing needs you.")
            let untrusted = try phone.workspace.serverID + box.project
            #expect(await siri.ask("Touch", in: untrusted).hasPrefix("Claude has not started."))
            _ = try await box.newSession()
            let place = try #require(await siri.places(matching: "APP").first)
            #expect(await siri.ask("Touch", in: place.id) == "Claude is working on it in app.")
            #expect(phone.backgroundRequests.contains(true))
            try phone.show { [inbox = phone.workspace.inbox] in await inbox.run() }
            try await phone.wait { try !phone.workspace.inbox.entries.isEmpty }
            #expect(await siri.whatNeedsMe() == "Touch waits for your answer.")
            #expect(await siri.stop(in: place.id + "-other") == "Nothing is running.")
            #expect(await siri.stop(in: place.id) == "Stopped Touch.")
            try await box.stop()
            #expect(await siri.whatNeedsMe() != "Nothing needs you.")
            #expect(await siri.place(withID: place.id)?.name == "app")
            await phone.app.lock.setEnabled(true)
            phone.app.setActive(false)
            #expect(await siri.whatNeedsMe().hasPrefix("ILS is locked."))
        }
    }

    @Test func onlyADragStopsAChatFromFollowingItsEnd() async throws {
        try await Phone.run { phone in
            let chat = ChatModel(sessionID: UUID().uuidString, at: nil, in: try phone.workspace)
            chat.noteEnd(isShowing: false)
            chat.noteResize()
            #expect(chat.isAtEnd && chat.scrollRequests == 1)
            chat.noteDrag(by: 30)
            chat.noteResize()
            #expect(!chat.isAtEnd && chat.scrollRequests == 1)
            chat.noteEnd(isShowing: true)
            #expect(chat.isAtEnd)
        }
    }
}
