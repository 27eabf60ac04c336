import Foundation
import ILSKit
import ILSPresentation
import ILSShared

/// What Siri and Shortcuts can do. Each answer is a sentence to say, also when something has failed.
@MainActor
public struct Assistant {
    /// A project on one of the machines.
    public struct Place: Identifiable, Sendable {
        /// The server's id on this phone, and the path.
        public let id: String
        public let name: String
    }

    private let app: AppModel

    private static let locked = "ILS is locked. Open the app for this."

    public init(_ app: AppModel) { self.app = app }

    /// Those of machines that do not answer are left out.
    public func places(matching text: String = "") async -> [Place] {
        await everywhere { workspace, client in
            try await client.call(Routes.projects, query: ["limit": 100]).items.map {
                place(at: $0.path, in: workspace)
            }
        }.found.filter { text.isEmpty || $0.name.lowercased().contains(text.lowercased()) }
    }

    /// It asks no server, so that a saved shortcut keeps its project.
    public func place(withID id: String) async -> Place? {
        await locate(id).map { place(at: $0.path, in: $0.workspace) }
    }

    /// Starts a session with the user's default model and mode. The folder must be trusted already.
    public func ask(_ prompt: String, in placeID: String) async -> String {
        guard !app.lock.isLocked else { return Self.locked }
        guard let (workspace, path) = await locate(placeID) else {
            return "That project’s machine is no longer paired."
        }
        guard !prompt.allSatisfy(\.isWhitespace) else { return "There is nothing to ask." }
        return await workspace.withoutScreen { client in
            do {
                let problem = await workspace.outbox.send(prompt, to: try await client.createSession(path: path).id)
                return problem.map { $0 == Outbox.stillWaits ? $0 : "Claude has not started. \($0)" }
                    ?? "Claude is working on it in \(Folder(path: path).name)."
            } catch {
                return "Claude has not started. \(error.sentence)"
            }
        } ?? "\(workspace.name) is slow to answer. Open ILS to check before you ask again."
    }

    public func whatNeedsMe() async -> String {
        let (lines, silence) = await everywhere { _, client in
            let cards = try await client.permissions().items
            let sections = try await HomeSection.all(
                unread: client.sessions(HomeSection.unread).items, active: client.sessions(HomeSection.active).items,
                withCards: Set(cards.map(\.sessionId)))
            return cards.map { "\($0.sessionTitle ?? "A session") waits for your answer." }
                + sections.flatMap(\.sessions).filter { $0.status != .running }.map {
                    "\($0.title) \($0.status == .waiting ? "waits in a terminal" : "is unread")."
                }
        }
        guard !(lines + silence).isEmpty else { return "Nothing needs you." }
        let rest = lines.count > 5 ? ["And \(lines.count - 5) more."] : []
        return (Array(lines.prefix(5)) + rest + silence).joined(separator: " ")
    }

    /// Stops the turns in one project, or with nil in all.
    public func stop(in placeID: String?) async -> String {
        let (lines, silence) = await everywhere { workspace, client in
            guard placeID?.hasPrefix(workspace.serverID) != false else { return [String]() }
            var lines: [String] = []
            for session in try await client.sessions(HomeSection.active, limit: 100).items where session.status.isBusy {
                do {
                    if let placeID, let id = session.projectId,
                        try await workspace.serverID + client.project(id).path != placeID
                    {
                        continue
                    }
                    lines.append(try await stop(session, in: workspace, with: client))
                } catch {
                    lines.append("\(session.title) was not stopped. \(error.sentence)")
                }
            }
            return lines
        }
        return (lines + silence).isEmpty ? "Nothing is running." : (lines + silence).joined(separator: " ")
    }

    /// Its queued messages go back into its composer.
    private func stop(_ session: Session, in workspace: Workspace, with client: ILSClient) async throws -> String {
        guard !session.isReadOnly else { return "\(session.title) runs in a terminal, and goes on." }
        let (dropped, composer) = (try await client.cancelTurn(in: session.id), workspace.composer(for: session.id))
        await composer.loadDraft()
        composer.takeBack(
            UnsentMessages(droppedPrompts: dropped.droppedPrompts ?? [], attachments: dropped.droppedAttachments ?? []))
        return "Stopped \(session.title)."
    }

    private func place(at path: String, in workspace: Workspace) -> Place {
        Place(
            id: workspace.serverID + path,
            name: Folder(path: path).name + (app.workspaces.count > 1 ? " on \(workspace.name)" : ""))
    }

    private func locate(_ placeID: String) async -> (workspace: Workspace, path: String)? {
        await app.launch()
        return app.workspaces.first { placeID.hasPrefix($0.serverID) }.map {
            ($0, String(placeID.dropFirst($0.serverID.count)))
        }
    }

    /// Asks all machines at once. `silence` has a sentence for each that has failed.
    private func everywhere<Item: Sendable>(_ ask: @escaping @MainActor (Workspace, ILSClient) async throws -> [Item])
        async -> (found: [Item], silence: [String])
    {
        guard !app.lock.isLocked else { return ([], [Self.locked]) }
        await app.launch()
        var (found, silence) = ([Item](), app.workspaces.isEmpty ? ["Open ILS to pair it with your machine."] : [])
        let asking = app.workspaces.map { workspace in
            Task {
                await workspace.withoutScreen { client -> ([Item], [String]) in
                    do { return (try await ask(workspace, client), []) } catch {
                        return ([], ["\(workspace.name): \(error.sentence)"])
                    }
                } ?? ([], ["\(workspace.name) did not answer in time."])
            }
        }
        for task in asking {
            let (items, problems) = await task.value
            (found, silence) = (found + items, silence + problems)
        }
        return (found, silence)
    }
}
