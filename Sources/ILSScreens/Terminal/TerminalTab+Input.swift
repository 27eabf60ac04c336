import Foundation
import ILSPresentation

/// Keys, pastes and the emulator's own messages. Input is not queued while disconnected, since it would reach whatever
/// program is running by the time of the reconnect.
extension TerminalTab {
    /// From the phone's keyboard or a hardware one.
    public func type(_ bytes: [UInt8]) {
        guard !modifiers.held.isEmpty, let text = String(bytes: bytes, encoding: .utf8) else { return send(bytes) }
        send(modifiers.type(text))
    }

    public func press(_ key: ExtraKey) {
        send(modifiers.press(key, applicationCursor: screen?.usesApplicationCursor == true))
    }

    /// Shift-Tab, which changes Claude Code's mode and which a phone's keyboard lacks.
    public func pressBackTab() { send(TerminalKey.tab.bytes(with: .shift)) }

    /// Asks first if the text holds lines that could run at once.
    public func paste(_ text: String?) {
        let bracketed = screen?.usesBracketedPaste == true
        let bytes = TerminalInput.pasted(text ?? "", bracketed: bracketed)
        // tmux always enables bracketed paste, and strips the brackets for a program that did not enable it.
        let mayRun = !bracketed || isInTmux == true
        guard mayRun, bytes.contains(0x0D), let text else { return send(bytes) }
        let lines = Wording.count(max(1, text.split(whereSeparator: \.isNewline).count), "line")
        confirmation.ask("Paste \(lines)? A shell may run each one at once.", button: "Paste") { [self] in send(bytes) }
    }

    public func insert(_ snippet: Snippet) {
        let text = snippet.text.trimmingCharacters(in: .newlines)
        send(TerminalInput.pasted(text, bracketed: screen?.usesBracketedPaste == true) + (snippet.runs ? [0x0D] : []))
    }

    /// The emulator's answers and mouse reports, which leave a held Ctrl or Alt alone.
    public func send(_ bytes: [UInt8]) { if !bytes.isEmpty { channel?.send(Data(bytes)) } }

    public func screenDidResize() {
        if let size = screen?.grid { channel?.resize(columns: size.columns, rows: size.rows) }
    }

    public func setTitle(_ title: String) { remoteTitle = Wording.oneLine(title, limit: 100) }

    /// For a program's write to the clipboard, and for a link.
    public func makeOffer(of text: String) { if let made = TerminalOffer(text) { offer = made } }
}
