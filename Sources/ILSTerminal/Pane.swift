import HostSystem
import ILSPresentation
import ILSShared

/// One terminal, driven through a tmux control client. Input is sent as numeric codes, never as command text.
package struct Pane: Sendable {
    package enum MouseAction: String, Decodable, Sendable { case click, wheelUp, wheelDown }

    private static let typingLimit = 64 << 10
    private static let pasteLimit = 1 << 20

    let client: TmuxClient
    let isRemote: Bool
    private let id: String

    init(_ id: String, isRemote: Bool, client: TmuxClient) {
        self.id = id
        self.isRemote = isRemote
        self.client = client
    }

    private var target: String { "-t =\(id):" }

    package func checkRunning() async throws {
        guard try await values(of: "pane_dead") == ["0"] else { throw APIError(.conflict, "This terminal has ended.") }
    }

    package func type(_ text: String, with modifiers: KeyModifiers = []) async throws {
        let bytes = TerminalInput.typed(text, with: modifiers)
        guard bytes.count <= Self.typingLimit else {
            throw APIError(.tooLarge, "The text is over the limit of \(Self.typingLimit >> 10) KB for keystrokes.")
        }
        let commands = stride(from: 0, to: bytes.count, by: 1000).map { sending(bytes[$0...].prefix(1000)) }
        if !commands.isEmpty { try await deliver(commands) }
    }

    package func press(_ key: TerminalKey, with modifiers: KeyModifiers) async throws {
        // Local programs are told that the terminal is tmux, in which these two differ from xterm's.
        if !isRemote, modifiers.isEmpty, key == .home || key == .end {
            try await deliver(["send-keys \(target) \(key.rawValue)"])
            return
        }
        let forms = [true, false].map { sending(key.bytes(with: modifiers, applicationCursor: $0)) }
        try await deliver([choosing("keypad_cursor_flag", then: forms[0], otherwise: forms[1])])
    }

    package func paste(_ text: String) async throws {
        guard text.utf8.count <= Self.pasteLimit else {
            throw APIError(.tooLarge, "The text is over the limit of \(Self.pasteLimit >> 20) MB for a paste.")
        }
        let bytes = TerminalInput.pasted(text, bracketed: false)
        guard !bytes.isEmpty else { return }
        // tmux adds the brackets if the program has asked for them. Pasting into a dead pane would crash it.
        let buffer = "-b ils-\(id)"
        try await deliver([
            "set-buffer \(buffer) -- \(TmuxValue.quoted(bytes))",
            choosing("pane_dead", then: "delete-buffer \(buffer)", otherwise: "paste-buffer -dpr \(buffer) \(target)"),
        ])
    }

    /// Does nothing unless the program has asked for it. `col` and `row` count from 0.
    package func report(_ action: MouseAction, col: Int, row: Int) async throws {
        guard (0..<10_000).contains(col), (0..<10_000).contains(row) else {
            throw APIError(.validation, "The col and row must lie on the screen.")
        }
        let button = action == .click ? 0 : action == .wheelUp ? 64 : 65
        let exact = (action == .click ? ["M", "m"] : ["M"]).map { "\u{1B}[<\(button);\(col + 1);\(row + 1)\($0)" }
        let old = (action == .click ? [0, 3] : [button]).flatMap { code in
            Array("\u{1B}[M".utf8) + [code + 32, col + 33, row + 33].map { UInt8(clamping: $0) }
        }
        let report = choosing("mouse_sgr_flag", then: sending(exact.joined().utf8), otherwise: sending(old))
        try await deliver([choosing("mouse_any_flag", then: report)])
    }

    /// The size follows the most recently active client, in ILS or in the user's terminal.
    package func resize(to size: GridSize) async throws {
        try await client.run(["switch-client -E -t =\(id)", "refresh-client -C \(size.cols)x\(size.rows)"])
    }

    /// Clears the screen and forgets all modes, for when a binary file has garbled them.
    package func reset() async throws {
        try await client.run(["send-keys \(target) -R"])
        client.changes.post()
    }

    /// With up to `scrollback` lines from above the screen.
    package func screen(scrollback: Int) async throws -> TerminalScreen {
        let capture = try await capture(scrollback: scrollback)
        return await offload { capture.screen }
    }

    func capture(scrollback: Int = 0, resuming: Bool = false) async throws -> Capture {
        func take() async throws -> Capture {
            let outputs = try await client.run(
                ["capture-pane -epN -S \(-scrollback) \(target)", printing(Capture.format)], resuming: resuming)
            guard outputs.count >= 2, let facts = outputs[1].first else { throw APIError.noTerminal }
            return try Capture(rows: outputs[0], facts: facts, isRemote: isRemote)
        }
        let capture = try await take()
        if capture.isSettled { return capture }
        // tmux can miss the signal that a program has exited. Running another program makes it check again.
        try await client.run(["run-shell true"])
        return try await take()
    }

    /// The values of some of tmux's variables, which must hold no comma.
    package func values(of names: String...) async throws -> [String] {
        let line = try await client.run([printing(names.map { "#{\($0)}" }.joined(separator: ","))]).first?.first
        let values = String(decoding: line ?? [], as: UTF8.self).split(separator: ",").map(String.init)
        guard values.count == names.count else { throw APIError.noTerminal }
        return values
    }

    /// Stores the ending to report once the pane's placeholder program has exited.
    package func note(_ ending: TerminalEnding) async throws {
        try await client.run(["set-option \(target) @ils-ending '\(TmuxValue.encode(ending))'"])
    }

    /// Leaves copy mode first. If it was left on in the user's terminal, it would be invisible in a capture, swallow
    /// keys and strip the brackets from a paste.
    private func deliver(_ input: [String]) async throws { try await client.run(["copy-mode -q \(target)"] + input) }

    private func printing(_ format: String) -> String { "display-message -p \(target) '\(format)'" }

    private func sending(_ bytes: some Sequence<UInt8>) -> String {
        "send-keys \(target) -H " + bytes.map { String($0, radix: 16) }.joined(separator: " ")
    }

    private func choosing(_ flag: String, then command: String, otherwise: String? = nil) -> String {
        "if-shell -F \(target) '#{\(flag)}' { \(command) }" + (otherwise.map { " { \($0) }" } ?? "")
    }
}
