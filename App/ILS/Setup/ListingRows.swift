import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// The rows of a list from the server, with its notice, its next page, or the reason why there are none.
struct ListingRows<Item: Codable & Hashable & Sendable, ID: Hashable, Row: View>: View {
    let list: Listing<Item>
    let id: KeyPath<Item, ID>
    /// Overrides the listing's own load state.
    var state: LoadState?
    @ViewBuilder let row: @MainActor (Item) -> Row

    var body: some View {
        ForEach(list.items, id: id) { item in row(item).listRowBackground(Theme.card) }
        if list.state != .loaded {
            LoadStateView(state: state ?? list.state) { await list.refresh() }.listRowBackground(Color.clear)
        }
        if let notice = list.notice { Note(notice).listRowBackground(Color.clear) }
        if list.hasMore {
            ProgressView()
                .frame(maxWidth: .infinity)
                .listRowBackground(Color.clear)
                .accessibilityLabel("Loading more")
                .task(id: list.answerCount) { await list.loadMore() }
        }
    }
}
