import ILSPresentation
import ILSScreens
import SwiftUI

struct SuggestionList: View {
    let model: SuggestionsModel

    var body: some View {
        if !model.items.isEmpty {
            ScrollView {
                LazyVStack(alignment: .leading, spacing: 0) {
                    ForEach(model.groups, id: \.name) { group in
                        Text(group.name)
                            .font(.caption.weight(.semibold))
                            .foregroundStyle(Theme.secondaryText)
                            .padding(.top, Theme.Space.small)
                            .accessibilityAddTraits(.isHeader)
                        ForEach(group.items) { item in row(for: item) }
                    }
                }
                .padding(.horizontal, 12)
            }
            .frame(maxHeight: 200)
            .card()
        }
    }

    private func row(for item: Suggestion) -> some View {
        Button {
            Task { await model.choose(item) }
        } label: {
            HStack {
                VStack(alignment: .leading) {
                    Text(item.title).font(.subheadline).truncationMode(.head)
                    if let detail = item.detail { Text(detail).font(.caption).foregroundStyle(Theme.secondaryText) }
                }
                Spacer()
                if item.isCurrent {
                    Image(systemName: "checkmark").foregroundStyle(Theme.accent).accessibilityHidden(true)
                }
            }
            .lineLimit(1)
            .frame(minHeight: Theme.tapSize)
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityAddTraits(item.isCurrent ? .isSelected : [])
    }
}
