import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// A session's tasks, and the output of one of them.
struct TaskPages {
    let overviews: OverviewSource
    let sessions: SessionGateway

    func list(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let tasks = try await sessions.tasks(in: session.id).reversed()
        let rows = (tasks.filter(\.isRunning) + tasks.filter { !$0.isRunning }).map {
            Fragment($0.id, item(for: $0, in: session.id))
        }
        let region = Region(
            "task-list", rows.isEmpty ? [Fragment("empty", Tag.p(.class("note")) { TaskPhrase.empty })] : rows)
        guard !call.wantsRegions else { return .regions(region) }
        return try await page(TaskPhrase.title, of: session) {
            Component.polled(interval: 700) { region.html }
            Tag.form(.class("item"), .action("/preview"), .flag("hidden", session.isOnLinkedMachine)) {
                Tag.input(.type("hidden"), .name("session"), .value(session.id))
                Component.field(TaskPhrase.otherPort, hint: TaskPhrase.portHint) {
                    Tag.input(
                        .name("port"), .attribute("inputmode", "numeric"), .attribute("pattern", "[0-9]{1,5}"),
                        .placeholder("3000"), .flag("required"))
                }
                Tag.button(.class("button")) { "Open" }
            }
        }
    }

    func output(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let (found, output, hasFile) = try await sessions.output(of: call.name, in: session.id)
        var task = found
        task.lastLines = nil
        let head = Region("task") { item(for: task, in: session.id, links: false) }
        let printed = Region("task-output") {
            if output.isTruncated {
                Tag.p(.class("note")) {
                    TaskPhrase.outputIsCut + " "
                    if hasFile {
                        Tag.a(
                            .href("\(Route.prefix)\(task.page(in: session.id))/log"),
                            .attribute("download", "output.log")
                        ) {
                            "Download all of it"
                        }
                    }
                }
            }
            Tag.pre(.class("printed")) { if output.text.isEmpty { TaskPhrase.noOutput } else { output.runs.html } }
        }
        guard !call.wantsRegions else { return .regions(head, printed) }
        return try await page("Output", of: session) {
            Component.polled(interval: task.isRunning ? 700 : 60_000) {
                head.html
                printed.html
            }
        }
    }

    private func page(_ title: String, of session: Session, @HTMLBuilder content: () -> HTML) async throws
        -> HTTPResponse
    {
        let heading = HTML {
            Tag.h1 { title }
            Tag.small { session.title }
        }
        return try await Shell(title: title, overviews: overviews).page(
            heading: heading, actions: Component.iconLink(.list, "Back to the chat", to: session.page)
        ) {
            Tag.div(.class("scroller")) { Tag.div(.class("column stack")) { content() } }
        }
    }

    private func item(for task: SessionTask, in sessionID: String, links: Bool = true) -> HTML {
        let steps = task.toolUseId.map { address("/sessions/\(sessionID)/subagent", ["name": $0]) }
        let link = task.hasOutput ? task.page(in: sessionID) : task.kind == .subagent ? steps : nil
        return Component.item(task.title, link: links ? link : nil) {
            Component.badge(task.badge.label, tone: task.badge.tone)
        } details: {
            Tag.div(.class("task-foot")) {
                Tag.small {
                    task.details
                    task.clock
                }
                task.buttons(in: sessionID)
            }
            task.lastLinesHTML(in: sessionID)
        }
    }
}
