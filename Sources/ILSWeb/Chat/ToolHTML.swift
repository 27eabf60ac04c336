import ILSPresentation

extension ToolCall {
    /// A search hit in the output leads here by `resultID`.
    @HTMLBuilder func html(in sessionID: String, actions: HTML, resultID: String?) -> HTML {
        card(in: sessionID, actions: actions, resultID: resultID)
        if let task { task.lastLinesHTML(in: sessionID) }
    }

    private func card(in sessionID: String, actions: HTML, resultID: String?) -> HTML {
        Tag.details(.class("tool \(progress)"), .flag("open", isUsers), .data("result", resultID)) {
            Tag.summary {
                Tag.span(.class("tool-name")) { name }
                Tag.code { subject }
                Tag.span(.class("tool-progress")) {
                    status
                    if let task { task.clock }
                }
            }
            Tag.div(.class("tool-body")) {
                details.html
                diff.html
                if let subagent { SubagentPage.loader(of: subagent, in: sessionID, label: Phrase.subagentSteps) }
                if let output { html(of: output) }
                if let task, task.isRunning || (task.hasOutput && output == nil && !isUsers) {
                    Tag.div(.class("task-foot")) {
                        if task.hasOutput {
                            Tag.a(.class("button"), .href(task.page(in: sessionID))) { TaskPhrase.allOutput }
                        }
                        task.buttons(in: sessionID)
                    }
                }
                Tag.div(.class("after-reply")) { actions }
            }
        }
    }

    private func html(of output: Output) -> HTML {
        Tag.div(.class("output")) {
            Tag.small { output.label }
            Tag.pre(.class("start")) { output.start.html }
            if let whole = output.whole {
                Tag.details {
                    Tag.summary {
                        Tag.span { output.moreLabel }
                        Tag.span { "Show less" }
                    }
                    Tag.pre(.attribute("tabindex", "0")) { whole.html }
                }
            }
            if let wholeOutput {
                Tag.a(.class("button"), .href(wholeOutput.url), .attribute("target", "_blank")) { Phrase.wholeOutput }
            }
        }
    }
}

extension [ToolField] {
    var html: HTML {
        guard !isEmpty else { return .empty }
        return Tag.dl(.class("fields")) {
            for field in self {
                Tag.dt { field.label }
                Tag.dd { Tag.pre(.attribute("tabindex", "0")) { field.value } }
            }
        }
    }
}

extension [DiffLine] {
    var html: HTML {
        guard !isEmpty else { return .empty }
        return Tag.div(.class("lines"), .attribute("dir", "ltr")) {
            for line in self { Tag.div(.class(line.kind.rawValue)) { line.cells } }
        }
    }
}

extension DiffLine {
    var cells: HTML {
        HTML {
            if let number { Tag.small { "\(number)" } }
            Tag.span(.class("sign")) { sign }
            Tag.code { text }
        }
    }
}

extension Checklist {
    var html: HTML {
        Tag.div(.class("checklist")) {
            Tag.small { title }
            Tag.ul {
                for item in items {
                    Tag.li(.class("\(item.state)-item")) {
                        Tag.span(.class("box"), .role("img"), .aria("label", item.state.rawValue))
                        Tag.span { item.text }
                    }
                }
            }
        }
    }
}
