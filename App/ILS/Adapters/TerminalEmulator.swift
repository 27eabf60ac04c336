import ILSScreens
import SwiftTerm
import SwiftUI
import UIKit

/// A tab's screen. The tab keeps the view, so each tab needs an emulator with an id of its own.
struct TerminalEmulator: UIViewRepresentable {
    let tab: TerminalTab
    let theme: TerminalTheme
    let fontSize: Int

    func makeUIView(context: Context) -> EmulatorView {
        let view = tab.screen as? EmulatorView ?? EmulatorView(tab: tab)
        // Deferred, since the model must not change during a view update.
        Task {
            if tab.screen == nil { tab.attach(view) }
            _ = view.becomeFirstResponder()
        }
        return view
    }

    func updateUIView(_ view: EmulatorView, context: Context) { view.apply(theme, fontSize: CGFloat(fontSize)) }
}

/// Lets the terminal's own gestures see a tap too.
private final class GestureSharing: NSObject, UIGestureRecognizerDelegate {
    func gestureRecognizer(
        _ gestureRecognizer: UIGestureRecognizer, shouldRecognizeSimultaneouslyWith other: UIGestureRecognizer
    ) -> Bool { true }
}

final class EmulatorView: TerminalView, TabScreen, @preconcurrency TerminalViewDelegate {
    private weak var tab: TerminalTab?
    private var theme: TerminalTheme?
    private let sharing = GestureSharing()

    init(tab: TerminalTab) {
        self.tab = tab
        super.init(frame: CGRect(x: 0, y: 0, width: 375, height: 400), font: nil)
        terminalDelegate = self
        inputAccessoryView = nil
        getTerminal().changeHistorySize(5000)
        let tap = UITapGestureRecognizer(target: self, action: #selector(offerTappedLink))
        (tap.cancelsTouchesInView, tap.delegate) = (false, sharing)
        addGestureRecognizer(tap)
    }

    @objc private func offerTappedLink(_ tap: UITapGestureRecognizer) {
        let (terminal, size, point) = (getTerminal(), getOptimalFrameSize().size, tap.location(in: self))
        guard size.width > 0, size.height > 0 else { return }
        tab?.tap(
            row: Int(point.y * CGFloat(terminal.rows) / size.height) - terminal.getTopVisibleRow(),
            column: Int(point.x * CGFloat(terminal.cols) / size.width),
            of: (0..<terminal.rows).map { terminal.getLine(row: $0)?.translateToString(trimRight: true) ?? "" },
            columns: terminal.cols)
    }

    required init?(coder: NSCoder) { nil }

    var grid: (columns: Int, rows: Int) { (getTerminal().cols, getTerminal().rows) }
    var usesApplicationCursor: Bool { getTerminal().applicationCursor }
    var usesBracketedPaste: Bool { getTerminal().bracketedPasteMode }

    func show(output: [UInt8]) { feed(byteArray: output[...]) }
    func tearDown() { updateUiClosed() }

    func apply(_ theme: TerminalTheme, fontSize: CGFloat) {
        if self.theme == nil || font.pointSize != fontSize {
            // A new font resets the terminal's modes.
            let cursor = usesApplicationCursor
            font = UIFont.monospacedSystemFont(ofSize: fontSize, weight: .regular)
            getTerminal().applicationCursor = cursor
        }
        guard theme != self.theme else { return }
        self.theme = theme
        let color = { (rgb: Int) in UIColor(SwiftUI.Color(rgb: rgb)) }
        (nativeForegroundColor, nativeBackgroundColor) = (color(theme.text), color(theme.background))
        (backgroundColor, caretColor) = (color(theme.background), color(theme.cursor))
        installColors(
            theme.ansi.map { (rgb: Int) -> SwiftTerm.Color in
                let channel = { (shift: Int) -> UInt16 in UInt16((rgb >> shift) & 0xFF) * 257 }
                return SwiftTerm.Color(red: channel(16), green: channel(8), blue: channel(0))
            })
    }

    /// SwiftTerm's own paste lets control characters through.
    override func paste(_ sender: Any?) { tab?.paste(UIPasteboard.general.string) }
    /// Answers to the remote program, as opposed to keys.
    override func send(source: Terminal, data: ArraySlice<UInt8>) { tab?.send(Array(data)) }
    /// Untrusted, so that the remote program cannot request the screen's contents.
    override func isProcessTrusted(source: Terminal) -> Bool { false }

    func send(source: TerminalView, data: ArraySlice<UInt8>) { tab?.type(Array(data)) }
    func sizeChanged(source: TerminalView, newCols: Int, newRows: Int) { tab?.screenDidResize() }
    func setTerminalTitle(source: TerminalView, title: String) { tab?.setTitle(title) }
    func requestOpenLink(source: TerminalView, link: String, params: [String: String]) { tab?.makeOffer(of: link) }
    func clipboardCopy(source: TerminalView, content: Data) {
        tab?.makeOffer(of: String(decoding: content, as: UTF8.self))
    }
    func hostCurrentDirectoryUpdate(source: TerminalView, directory: String?) {}
    func scrolled(source: TerminalView, position: Double) {}
    func rangeChanged(source: TerminalView, startY: Int, endY: Int) {}
}
