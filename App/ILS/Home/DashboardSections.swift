import ILSPresentation
import ILSScreens
import SwiftUI

/// The counts and the quick actions.
struct DashboardSections: View {
    let model: DashboardModel

    var body: some View {
        Section {
            if let stats = model.stats.value {
                ForEach(stats.tiles) { tile in row(for: tile) }
            } else {
                LoadStateView(state: model.stats.state) { await model.stats.refresh() }
            }
        }
        .listRowBackground(Theme.card)
        Section("Quick actions") {
            ForEach(QuickAction.all) { action in Button(action.title) { model.open(action.id) } }
        }
        .listRowBackground(Theme.card)
    }

    private func row(for tile: StatTile) -> some View {
        Button {
            model.open(tile.id)
        } label: {
            HStack {
                VStack(alignment: .leading) {
                    Text(tile.title).foregroundStyle(Theme.text)
                    Note(tile.detail, tone: .neutral)
                }
                Spacer()
                Text(Wording.number(tile.count)).font(.title2.weight(.bold)).foregroundStyle(Theme.accent)
            }
        }
    }
}
