import HTTPServer
import HostSystem
import ILSGate
import ILSPresentation
import ILSShared
import ILSTerminal

/// A terminal over a WebSocket: the rows that change go out, and keys, pastes and sizes come in.
struct TerminalSocket: Sendable {
    private struct Command: Decodable {
        let type: String
        let ctrl: Bool?
        let alt: Bool?
        let shift: Bool?

        var modifiers: KeyModifiers {
            [ctrl == true ? .control : [], alt == true ? .alt : [], shift == true ? .shift : []]
        }
    }

    private struct Key: Decodable { let key: String }
    private struct Size: Decodable { let cols, rows: Int }

    private struct Mouse: Decodable {
        let action: Pane.MouseAction
        let col, row: Int
    }

    let panes: PanePool
    let id: String
    /// Whether the client acknowledges each screen.
    let isPaced: Bool

    @Sendable func serve(_ socket: WebSocket) async {
        try? await panes.using(id) { pane in
            let feed = ScreenFeed(of: pane, awaitsAcknowledgements: isPaced)
            await untilFirstReturns(
                { await sendScreens(of: feed, to: socket) },
                { try? await obeyCommands(from: socket, in: pane, feed: feed) })
        }
    }

    private func sendScreens(of feed: ScreenFeed, to socket: WebSocket) async {
        try? await feed.run { try await socket.send($0) }
        guard !Task.isCancelled else { return }
        // If only ILS's tmux client has exited, the terminal still exists and the client can reconnect.
        do {
            try await panes.using(id) { _ = try await $0.screen(scrollback: 0) }
        } catch {
            if (error as? APIError)?.code == .notFound { try? await socket.send(TerminalEvent(.closed)) }
        }
    }

    private func obeyCommands(from socket: WebSocket, in pane: Pane, feed: ScreenFeed) async throws {
        while let json = await socket.receive() {
            do {
                let command: Command = try RequestJSON.decode(json)
                switch command.type {
                case "ack": feed.acknowledge()
                case "ping": try await socket.send(TerminalEvent(.pong))
                default:
                    feed.expectEcho()
                    try await obey(command, json, in: pane)
                }
            } catch let refusal as APIError {
                var event = TerminalEvent(.error)
                (event.code, event.reason) = (refusal.code, refusal.reason)
                try await socket.send(event)
            }
        }
    }

    private func obey(_ command: Command, _ json: [UInt8], in pane: Pane) async throws {
        switch command.type {
        case "input":
            try await pane.type((RequestJSON.decode(json) as Keystrokes).text, with: command.modifiers)
        case "paste":
            try await pane.paste((RequestJSON.decode(json) as Keystrokes).text)
        case "key":
            guard let key = TerminalKey(rawValue: (try RequestJSON.decode(json) as Key).key) else {
                throw APIError(.validation, "The key must be a name such as Enter, ArrowUp or F1.")
            }
            try await pane.press(key, with: command.modifiers)
        case "mouse":
            let mouse: Mouse = try RequestJSON.decode(json)
            try await pane.report(mouse.action, col: mouse.col, row: mouse.row)
        case "resize":
            let size: Size = try RequestJSON.decode(json)
            try await pane.resize(to: GridSize(cols: size.cols, rows: size.rows))
        case "reset":
            try await pane.reset()
        default:
            throw APIError(.validation, "The type must be input, key, paste, mouse, resize, reset, ack or ping.")
        }
    }
}

extension WebSocket {
    fileprivate func send(_ event: TerminalEvent) async throws {
        try await send(Array(WireFormat.encoder.encode(event)))
    }
}
