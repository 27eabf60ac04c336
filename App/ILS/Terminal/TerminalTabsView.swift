import ILSScreens
import SwiftUI

/// The selected terminal, with the tabs above and the extra keys below.
struct TerminalTabsView: View {
    let ssh: SSHModel

    var body: some View {
        if let tab = ssh.tabs.selected {
            VStack(spacing: 0) {
                if ssh.tabs.all.count > 1 { tabBar }
                TerminalEmulator(tab: tab, theme: ssh.appearance.theme, fontSize: ssh.appearance.fontSize)
                    .id(tab.id)
                    // Over the text, since a change of height would have the remote program lay it out again.
                    .overlay(alignment: .top) { TerminalNotices(tab: tab) }
                ExtraKeysBar(tab: tab)
            }
            .overlay { TerminalShortcuts(ssh: ssh, tab: tab) }
            .navigationTitle(tab.title)
            .toolbar {
                ToolbarItemGroup(placement: .topBarTrailing) {
                    StatusDot(label: tab.indicator.label, tone: tab.indicator.tone)
                    TerminalMenu(ssh: ssh, tab: tab)
                }
            }
            .modifier(Confirming(confirmation: tab.confirmation))
            .sensoryFeedback(.impact, trigger: tab.state) { _, state in state == .running }
        }
    }

    private var tabBar: some View {
        ScrollView(.horizontal) {
            HStack(spacing: Theme.Space.tiny) {
                ForEach(ssh.tabs.all) { tab in
                    let isSelected = tab === ssh.tabs.selected
                    Button {
                        ssh.tabs.select(tab)
                    } label: {
                        HStack(spacing: Theme.Space.tiny) {
                            StatusDot(label: tab.indicator.label, tone: tab.indicator.tone)
                            Text(tab.title).font(.footnote).foregroundStyle(Theme.text)
                        }
                        .padding(.horizontal, Theme.Space.medium)
                        .frame(minHeight: Theme.tapSize)
                        .background(isSelected ? Theme.tint : Theme.card, in: Theme.controlShape)
                    }
                    .accessibilityAddTraits(isSelected ? [.isSelected] : [])
                    .contextMenu { Button("Close", systemImage: "xmark") { ssh.tabs.askToClose(tab) } }
                }
            }
            .padding(Theme.Space.tiny)
        }
    }
}

private struct TerminalNotices: View {
    let tab: TerminalTab
    @Environment(\.openURL) private var openURL
    @State private var page: ForwardedPage?

    var body: some View {
        VStack(spacing: 0) {
            if let banner = tab.banner {
                Banner(text: banner.text, tone: banner.tone, action: banner.action) { tab.retry() }
            } else if tab.state == .connecting {
                WorkStatus(progress: "Connecting", failure: nil).padding(Theme.Space.medium)
            }
            if let offer = tab.offer { row(for: offer) }
        }
        .sheet(item: $page) { SafariPage(url: $0.id).ignoresSafeArea() }
    }

    private func open(_ link: URL) async {
        page = await tab.forwardedPage(for: link)
        if page == nil { openURL(link) }
    }

    private func row(for offer: TerminalOffer) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(offer.summary).frame(maxWidth: .infinity, alignment: .leading)
            HStack {
                if let link = offer.link { button("Open") { Task { await open(link) } } }
                button("Copy") { Phone.copy(offer.text) }
                button("Dismiss") {}
            }
        }
        .font(.footnote)
        .padding(Theme.Space.small)
        .card()
    }

    private func button(_ title: String, action: @escaping @MainActor () -> Void) -> some View {
        Button(title) {
            action()
            tab.offer = nil
        }
        .buttonStyle(.bordered)
    }
}
