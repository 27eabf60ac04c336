import Foundation
import Observation

/// The open terminals. They are remembered, so that after a relaunch each finds its tmux session again.
@MainActor @Observable
public final class TerminalTabs {
    public private(set) var all: [TerminalTab] = []
    public private(set) var selected: TerminalTab?

    private let saved: Kept<[TerminalStart]>
    private let ssh: SSHModel

    init(in ssh: SSHModel) {
        self.ssh = ssh
        saved = Kept([], as: "terminal-tabs", in: ssh.platform.documents, toasts: ssh.toasts)
    }

    public func select(_ tab: TerminalTab) { selected = tab }

    /// Selects a neighbouring tab, wrapping around at either end.
    public func step(by offset: Int) {
        guard let index = all.firstIndex(where: { $0 === selected }) else { return }
        selected = all[(index + offset % all.count + all.count) % all.count]
    }

    /// Another shell beside the selected one.
    public func duplicate() { if let selected { open(on: selected.link.profile, in: selected.start.folder) } }

    public func askToClose(_ tab: TerminalTab) {
        guard tab.state != .ended else { return remove(tab) }
        ssh.confirmation.ask("Close \(tab.title)? What runs in it is ended.", button: "Close") { [self] in
            await close(tab)
        }
    }

    @discardableResult
    func open(on profile: SSHProfile, in folder: String?, runningFirst command: String? = nil) -> TerminalTab {
        let start = TerminalStart(profileID: profile.id, folder: folder)
        let tab = TerminalTab(start, on: ssh.link(to: profile), runningFirst: command)
        all.append(tab)
        saved.value.append(start)
        selected = tab
        return tab
    }

    func close(_ tab: TerminalTab) async {
        // A tab from before a relaunch has not asked its host yet.
        let mayBeInTmux = tab.isInTmux ?? (tab.link.profile.usesTmux && tab.link.profile.lastConnected != nil)
        remove(tab)
        guard mayBeInTmux else { return }
        do {
            try await tab.start.endTmuxSession(on: tab.link.connection())
        } catch {
            let advice = "`tmux -L ils-phone ls` on the host shows what is left."
            ssh.toasts.show(
                "\(tab.link.profile.title) was not reached, so the shell may go on. \(advice)", tone: .warning)
        }
    }

    func remove(_ tab: TerminalTab) {
        guard let index = all.firstIndex(where: { $0 === tab }) else { return }
        all.remove(at: index).stop()
        saved.value.removeAll { $0.id == tab.start.id }
        if selected === tab { selected = index < all.count ? all[index] : all.last }
        if all.isEmpty { ssh.path.removeAll { $0 == .terminal } }
    }

    func load() async {
        await saved.load()
        all = saved.value.compactMap { start in ssh.link(to: start.profileID).map { TerminalTab(start, on: $0) } }
        selected = all.last
    }
}
