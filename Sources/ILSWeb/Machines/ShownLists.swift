import ILSChat
import ILSHistory
import ILSLinks
import ILSPresentation
import ILSShared

/// The sessions and approvals that a page lists, with their `SessionAddress` as their ids.
struct ShownLists: Sendable {
    let links: LinkService
    let search: SearchService
    let own: ChatServices
    /// The id of the machine that the user has chosen, or nil for all.
    var only: String?

    func list(_ filter: SessionFilter = SessionFilter(), window: Window) async throws -> Page<Session> {
        // A project's id follows from its path, which another machine may have too.
        guard !links.all.isEmpty, filter.projectId == nil, !filter.deleted else {
            return try await own.sessions.list(filter, window: window)
        }
        var page = try await merged.sessions(filter, window: window)
        for index in page.items.indices {
            page.items[index].id = links.address(of: page.items[index].id, on: page.items[index].machineId)
        }
        return page
    }

    var waiting: [Permission] {
        guard !links.all.isEmpty else { return own.service.waitingPermissions }
        return merged.permissions.map { permission in
            var permission = permission
            permission.sessionId = links.address(of: permission.sessionId, on: permission.machineId)
            return permission
        }
    }

    var inNeed: Set<String> {
        own.service.sessionsInNeed.union(
            links.all.flatMap { link in link.mirror.inNeed.map { links.address(of: $0, on: link.id) } })
    }

    /// Those that do not answer, or with an id only that one.
    func banners(of machineID: String?) -> [Fragment] {
        links.all.filter { machineID ?? $0.id == $0.id }.map(\.machine).compactMap { machine in
            machine.notice.map {
                Fragment(
                    "machine-\(machine.id)", Component.banner($0, tone: machine.status == .failed ? .error : .neutral))
            }
        }
    }

    /// Empty without links.
    var choices: [Choice] {
        let others = links.all.map { Choice(id: $0.id, label: $0.name) }
        return others.isEmpty
            ? [] : [Choice(id: "", label: MachinePhrase.all), Choice(id: links.ownID, label: links.ownName)] + others
    }

    /// The filter. `link` gives the page's address for a machine.
    @HTMLBuilder func tabs(chosen: String?, link: (String?) -> String) -> HTML {
        if !choices.isEmpty {
            Component.tabs(
                "Machine", choices.map { ($0.label, link($0.id.isEmpty ? nil : $0.id), $0.id == chosen ?? "") })
        }
    }

    private var merged: MergedLists { MergedLists(links: links, search: search, only: only) }
}
