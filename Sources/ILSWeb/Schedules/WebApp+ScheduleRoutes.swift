import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared

/// The list of schedules, their form, and their buttons.
extension WebApp {
    func addScheduleRoutes(to router: inout Router<Handler>) {
        let schedules = services.chat.schedules
        let form = ScheduleFormPage(
            overviews: overviews, schedules: schedules, sessions: services.chat.sessions,
            picker: FolderPicker(browser: services.history.folders), claude: services.core.claude)
        router.page("/schedules", listSchedules)
        router.page("/schedules/new", form.showNew)
        router.page("/schedules/preview", form.preview)
        router.page("/schedules/:id", form.showExisting)
        for pattern in ["/schedules/new", "/schedules/:id"] { router.add("POST", pattern, Handler(run: form.submit)) }
        for (action, isPaused) in ["pause": true, "resume": false] {
            router.redirecting("/schedules/:id/\(action)") { call in
                var request = try await schedules.schedule(call.id).request
                request.isPaused = isPaused
                _ = try await schedules.update(call.id, with: request)
                return "/schedules"
            }
        }
        router.redirecting("/schedules/:id/delete") { call in
            try await schedules.delete(call.id)
            return "/schedules"
        }
    }

    private func listSchedules(_ call: Call) async throws -> HTTPResponse {
        let view = LiveView(listsSchedules: true, zone: call.timeZone.identifier)
        let shell = try await Shell(title: Phrase.schedules, place: .schedules, view: view, overviews: overviews)
        let sleeps = await !services.machine.keepAwake.status.isOn
        return shell.page {
            Tag.a(.class("button primary"), .href("/schedules/new")) {
                Icon.plus.html
                Phrase.newSchedule
            }
            shell.overview.listHTML
            Tag.small {
                Phrase.schedulesHint + " "
                if sleeps { Tag.a(.href("/ready")) { "Keep the machine awake" } }
            }
        }
    }
}
