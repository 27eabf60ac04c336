import ILSPresentation
import SwiftUI

/// Why a form was refused, if it was.
struct ProblemSection: View {
    let problem: String?

    var body: some View {
        if let problem {
            Section {
                Sentence(problem)
                    .foregroundStyle(Theme.color(of: .error))
                    .onAppear { Phone.announce(problem) }
            }
        }
    }
}

/// Labels and values that can be copied.
struct FactRows: View {
    let facts: [(label: String, value: String)]

    var body: some View {
        ForEach(facts, id: \.label) { fact in
            LabeledContent(fact.label) {
                Text(fact.value).font(Theme.code).textSelection(.enabled)
            }
        }
    }
}

struct ChoicePicker: View {
    let title: String
    @Binding var selection: String
    let choices: [Choice]

    var body: some View {
        Picker(title, selection: $selection) { ForEach(choices) { choice in Text(choice.label).tag(choice.id) } }
    }
}
