import ILSPresentation
import SwiftUI

struct ChecklistView: View {
    let list: Checklist

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(list.title).font(.caption.weight(.semibold)).foregroundStyle(Theme.secondaryText)
            ForEach(list.items) { item in row(for: item) }
        }
        .frame(maxWidth: .infinity, alignment: .leading)
        .padding(12)
        .card()
    }

    private func row(for item: Checklist.Item) -> some View {
        Label(item.text, systemImage: symbol(of: item.state))
            .font(.subheadline)
            .foregroundStyle(
                item.state == .done ? Theme.secondaryText : item.state == .active ? Theme.accent : Theme.text
            )
            .accessibilityLabel(item.state.rawValue + ": " + item.text)
    }

    private func symbol(of state: Checklist.Item.State) -> String {
        switch state {
        case .pending: "circle"
        case .active: "arrow.right.circle"
        case .done: "checkmark.circle.fill"
        }
    }
}
