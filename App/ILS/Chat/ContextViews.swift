import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ContextView: View {
    @State private var model: ContextModel

    init(sessionID: String, workspace: Workspace) {
        _model = State(initialValue: ContextModel(sessionID: sessionID, in: workspace))
    }

    var body: some View {
        SheetFrame(title: model.breakdown?.use.label ?? HomePhrase.context) {
            Form {
                if let breakdown = model.breakdown {
                    Section { FactRows(facts: breakdown.facts) }
                    Section {
                        Button("Compact") { Task { await model.compact() } }
                    } footer: {
                        Text(HomePhrase.compactHint)
                    }
                } else {
                    LoadStateView(state: model.state) { await model.load() }
                }
            }
        }
        .task { await model.load() }
    }
}

struct SideQuestionView: View {
    @State private var model: ContextModel

    init(sessionID: String, workspace: Workspace) {
        _model = State(initialValue: ContextModel(sessionID: sessionID, in: workspace))
    }

    var body: some View {
        SheetFrame(title: HomePhrase.sideQuestion) {
            Form {
                ProblemSection(problem: model.problem)
                Section {
                    TextField("Question", text: $model.question, axis: .vertical)
                    Button("Ask") { Task { await model.ask() } }.disabled(model.isAsking || model.question.isEmpty)
                } footer: {
                    Text(HomePhrase.sideHint)
                }
                if model.isAsking { ProgressView() }
                if let answer = model.answer { SafeMarkdown(markdown: ReplyMarkdown.prepared(answer)) }
            }
        }
    }
}
