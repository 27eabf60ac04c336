import Foundation
import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSPresentation
import ILSShared

/// The form for a new schedule, a message to send later, or an existing schedule.
struct ScheduleFormPage {
    let overviews: OverviewSource
    let schedules: ScheduleService
    let sessions: SessionService
    let picker: FolderPicker
    let claude: ClaudeService

    func showNew(_ call: Call) async throws -> HTTPResponse {
        var sessionID = call.text("session")
        if let given = sessionID { sessionID = try await sessions.session(given).id }
        return try await page(ScheduleForm(sessionID: sessionID, zone: call.timeZone), path: call.text("path"), of: nil)
    }

    func showExisting(_ call: Call) async throws -> HTTPResponse {
        let schedule = try await schedules.schedule(call.id)
        return try await page(ScheduleForm(schedule, zone: call.timeZone), path: schedule.path, of: schedule.id)
    }

    /// A refusal shows the form again with all that was typed.
    func submit(_ call: Call) async throws -> HTTPResponse {
        let fields = call.request.form
        let (form, existing) = (ScheduleForm(posted: fields), call.request.parameters["id"])
        do {
            var request = try form.request(in: fields["path"] ?? "")
            request.id = fields["id"]
            if let agreed = fields["trust"] {
                // The answer counts only for the folder that was asked about.
                let folder =
                    if let id = form.sessionID { try await sessions.session(id).projectPath } else { request.path }
                request.trust = try await sessions.trustQuestion(about: folder)?.path == agreed
            }
            if let existing {
                request.isPaused = try await schedules.schedule(existing).isPausedByUser
                _ = try await schedules.update(existing, with: request)
                return .redirect(to: "/schedules")
            }
            _ = try await schedules.create(request)
            return .redirect(to: form.sessionID.map { "/sessions/\($0)?scheduled=true" } ?? "/schedules")
        } catch let problem as APIError {
            // A schedule that has run while it was being edited is gone, and saving again makes a new one.
            let target = problem.code == .notFound ? nil : existing
            return try await page(form, path: fields["path"], of: target, problem: problem).withStatus(of: problem)
        }
    }

    func preview(_ call: Call) -> HTTPResponse { .html(Self.preview(of: ScheduleForm(posted: call.request.query))) }

    private func page(_ form: ScheduleForm, path: String?, of id: String?, problem: APIError? = nil) async throws
        -> HTTPResponse
    {
        let title = id != nil ? Phrase.editSchedule : form.sessionID == nil ? Phrase.newSchedule : Phrase.sendLater
        let shell = try await Shell(title: title, place: .schedules, overviews: overviews)
        let folderField = form.sessionID == nil ? try await picker.html(at: path) : nil
        let models = form.sessionID == nil ? (try? await claude.models()) ?? [] : []
        let ownAddress = id.map { "/schedules/\($0)" } ?? address("/schedules/new", ["session": form.sessionID])
        return shell.page {
            Tag.form(.class("stack"), .id("schedule"), .post, .action(ownAddress), .data("page", ownAddress)) {
                if let question = problem?.trustQuestion {
                    question.html {
                        Tag.button(.class("button primary"), .name("trust"), .value(question.path)) { "Trust and save" }
                    }
                } else if let problem {
                    Component.banner(problem)
                }
                if id == nil { hidden("id", Identifier.make()) }
                hidden("session", form.sessionID ?? "")
                hidden("zone", form.zone.identifier)
                Component.field(
                    form.sessionID == nil ? "Prompt" : "Message", hint: form.sessionID.map { _ in Phrase.sendLaterHint }
                ) {
                    Tag.textarea(.name("prompt"), .attribute("rows", "4"), .attribute("dir", "auto"), .flag("required"))
                    {
                        form.prompt
                    }
                }
                timing(of: form)
                if let folderField {
                    folderField
                    Component.choice(
                        Phrase.worktree, hint: Phrase.worktreeHint, name: "worktree", isOn: form.session.usesWorktree)
                    form.session.html(
                        models: models, allowsBypass: shell.overview.status.allowsBypass, isNew: true, hasName: false)
                }
                Component.inReach { Tag.button(.class("button primary")) { id == nil ? "Schedule" : "Save" } }
            }
        }
    }

    /// The style sheet shows only the fields that the chosen rhythm needs.
    @HTMLBuilder private func timing(of form: ScheduleForm) -> HTML {
        let rhythms = ScheduleForm.Rhythm.allCases.map { Choice(id: $0.rawValue, label: $0.label) }
        Tag.div(.class("timing")) {
            Component.field("When") { Component.select("rhythm", rhythms, chosen: form.rhythm.rawValue) }
            Component.field("Day") { Component.select("weekday", ScheduleForm.weekdayChoices, chosen: form.weekday) }
            Component.field("Time") { Tag.input(.type("time"), .name("time"), .value(form.time)) }
            Component.field("Date and time") {
                Tag.input(.type("datetime-local"), .name("date"), .value(Moment(form.date, in: form.zone).field))
            }
            Component.field("Cron line", hint: Phrase.cronHint) {
                Tag.input(.class("mono"), .name("cron"), .value(form.cron), .verbatim)
            }
        }
        Tag.div(.id("next-runs"), .role("status")) { Self.preview(of: form) }
    }

    private func hidden(_ name: String, _ value: String) -> HTML {
        Tag.input(.type("hidden"), .name(name), .value(value))
    }

    private static func preview(of form: ScheduleForm) -> HTML {
        let (lines, problem) = form.preview()
        return HTML {
            Component.caution(problem)
            if !lines.isEmpty {
                Tag.small { "\(lines.count == 1 ? "Runs" : Phrase.nextRuns) (\(form.zone.identifier))" }
                for line in lines { Tag.p { line } }
            }
        }
    }
}

extension ScheduleForm {
    fileprivate init(posted fields: [String: String]) {
        let zone = fields["zone"].flatMap(TimeZone.init(named:)) ?? .current
        self.init(sessionID: fields["session"].flatMap { $0.isEmpty ? nil : $0 }, zone: zone)
        // Browsers send every line break as CRLF.
        prompt = (fields["prompt"] ?? "").replacing("\r\n", with: "\n")
        rhythm = fields["rhythm"].flatMap(Rhythm.init) ?? rhythm
        date = Moment.date(fromField: fields["date"] ?? "", in: zone) ?? Date()
        (time, weekday, cron) = (fields["time"] ?? "", fields["weekday"] ?? "", fields["cron"] ?? "")
        session = SessionForm(posted: fields)
    }
}
