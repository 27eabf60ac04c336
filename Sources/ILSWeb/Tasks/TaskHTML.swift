import HTTPServer
import ILSLinks
import ILSPresentation
import ILSShared

extension [OutputRun] {
    var html: HTML {
        HTML {
            for run in self {
                let classes = [
                    run.foreground.map { "ink-\($0)" }, run.background.map { "paper-\($0 % 8)" },
                    run.isBold ? "bold" : nil, run.isDim ? "dim" : nil,
                ].compactMap(\.self)
                if classes.isEmpty { run.text } else { Tag.span(.class(classes.joined(separator: " "))) { run.text } }
            }
        }
    }
}

extension SessionTask {
    func page(in sessionID: String) -> String { "/sessions/\(sessionID)/tasks/\(PercentEncoding.encode(id))" }

    /// `clock.js` counts its seconds.
    @HTMLBuilder var clock: HTML {
        if isRunning { Tag.span(.data("since", WireFormat.text(of: startedAt)), .aria("hidden", "true")) }
    }

    @HTMLBuilder func lastLinesHTML(in sessionID: String) -> HTML {
        if let lastLines, !lastLines.text.isEmpty {
            Tag.a(.class("last-lines"), .href(page(in: sessionID)), .attribute("title", TaskPhrase.allOutput)) {
                Tag.pre(.class("printed")) { lastLines.runs.html }
            }
        }
    }

    @HTMLBuilder func buttons(in sessionID: String) -> HTML {
        for port in ports where SessionAddress(sessionID).machineID == nil {
            PreviewPage.link(TaskPhrase.open(port, among: ports), to: port, in: sessionID)
        }
        if isRunning {
            Tag.button(.class("button"), .data("stops-task", page(in: sessionID)), .aria("label", "Stop \(title)")) {
                "Stop"
            }
        }
    }
}

extension TaskBar {
    static func region(of tasks: [SessionTask], in sessionID: String) -> Region {
        Region("tasks") {
            if let bar = TaskBar(tasks) {
                Tag.div(.class("run-bar")) {
                    Tag.a(.href("/sessions/\(sessionID)/tasks")) {
                        Component.badge("Running", tone: .active)
                        Tag.span(.class("title")) { bar.label }
                    }
                    for port in bar.ports where SessionAddress(sessionID).machineID == nil {
                        PreviewPage.link(TaskPhrase.open(port, among: bar.ports), to: port, in: sessionID)
                    }
                }
            }
        }
    }
}
