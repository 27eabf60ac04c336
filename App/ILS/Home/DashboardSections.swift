import ILSPresentation
import ILSScreens
import SwiftUI

/// The counts and the quick actions.
struct DashboardSections: View {
    let model: DashboardModel

    var body: some View {
        Section { counts }.listRowBackground(Color.clear)
        Section(Phrase.quickActions) {
            ForEach(QuickAction.all) { action in Button(action.title) { model.open(action.id) } }
        }
        .listRowBackground(Theme.card)
    }

    @ViewBuilder private var counts: some View {
        if let tiles = model.tiles {
            InPairs(count: tiles.count) { index in Tile(tile: tiles[index]) { model.open(tiles[index].id) } }
        } else if model.tilesState == .loading {
            InPairs(count: 4) { _ in Color.clear.frame(height: Tile.height).card() }
                .accessibilityElement(children: .combine)
                .accessibilityLabel("Loading")
        } else {
            LoadStateView(state: model.tilesState) { await model.refreshTiles() }
        }
    }
}

/// Two to a row. One that is left over has a row to itself.
private struct InPairs<Cell: View>: View {
    let count: Int
    @ViewBuilder let cell: @MainActor (Int) -> Cell

    var body: some View {
        VStack(spacing: Theme.Space.small) {
            ForEach(Array(stride(from: 0, to: count, by: 2)), id: \.self) { index in
                HStack(spacing: Theme.Space.small) {
                    cell(index)
                    if index + 1 < count { cell(index + 1) }
                }
            }
        }
    }
}

private struct Tile: View {
    let tile: StatTile
    let open: @MainActor () -> Void

    static let height: CGFloat = 96

    var body: some View {
        Button {
            open()
        } label: {
            VStack(alignment: .leading) {
                Text(tile.title).font(.subheadline)
                Text(Wording.number(tile.count)).font(.title2.weight(.bold)).foregroundStyle(Theme.accent)
                // Never empty, so that neighbours are equally tall.
                Text(tile.detail ?? " ").font(.footnote).foregroundStyle(Theme.secondaryText)
            }
            .lineLimit(1)
            .padding(12)
            .frame(maxWidth: .infinity, minHeight: Self.height, alignment: .leading)
            .card()
        }
        // Without this style, a tap anywhere in the list row would press every tile.
        .buttonStyle(.plain)
    }
}
