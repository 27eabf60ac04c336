import Foundation
import ILSPresentation
import ILSSSH
import Observation

/// The emulator that paints a terminal. Its tab holds on to it, so it keeps its text while another tab shows.
@MainActor
public protocol TabScreen: AnyObject {
    var grid: (columns: Int, rows: Int) { get }
    var usesApplicationCursor: Bool { get }
    var usesBracketedPaste: Bool { get }
    func show(output: [UInt8])
    func tearDown()
}

/// One shell on a host, which is reattached after a lost connection.
@MainActor @Observable
public final class TerminalTab: Identifiable {
    public enum State: Equatable, Sendable {
        /// Not shown since the app was launched.
        case waiting
        case connecting
        case running
        case reconnecting
        /// The tab stays stopped until the user retries.
        case stopped(String)
        case ended
    }

    public let link: SSHLink
    public private(set) var state = State.waiting
    /// Whether the shell outlives the connection. Nil until the host has been asked.
    public private(set) var isInTmux: Bool?
    public internal(set) var modifiers = StickyModifiers()
    /// What the remote program wants copied or opened. Neither happens without a tap.
    public var offer: TerminalOffer?
    public let confirmation = Confirmation()
    @ObservationIgnored public private(set) var screen: (any TabScreen)?

    let start: TerminalStart
    var remoteTitle = ""
    @ObservationIgnored private(set) var channel: SSHChannel?
    /// Run once, before the first shell.
    @ObservationIgnored private var firstCommand: String?
    @ObservationIgnored private var task: Task<Void, Never>?

    /// Ends a broken-off sequence, and takes back the modes of a program that is gone: the mouse, focus and paste
    /// reports, cursor keys, colours and margins. Otherwise the next shell would be sent codes that it shows as text.
    private static let reset =
        "\u{18}\u{1B}[?1000l\u{1B}[?1002l\u{1B}[?1003l\u{1B}[?1004l\u{1B}[?1006l\u{1B}[?2004l"
        + "\u{1B}[?1047l\u{1B}[!p\u{1B}[999;1H\r\n"

    init(_ start: TerminalStart, on link: SSHLink, runningFirst command: String? = nil) {
        (self.start, self.link, firstCommand) = (start, link, command)
    }

    public var folder: String? { start.folder }

    public var title: String {
        let name = folder?.split(separator: "/").last.map(String.init)
        return Wording.oneLine(remoteTitle.isEmpty ? name ?? link.profile.title : remoteTitle, limit: 24)
    }

    public var indicator: (label: String, tone: Tone) {
        switch state {
        case .waiting: ("Not connected", .quiet)
        case .connecting: ("Connecting", .warning)
        case .running: ("Connected", .active)
        case .reconnecting: ("Reconnecting", .warning)
        case .stopped: ("Not connected", .error)
        case .ended: ("Ended", .quiet)
        }
    }

    /// The banner above the terminal while input cannot be sent. Its button calls `retry`.
    public var banner: (text: String, tone: Tone, action: String)? {
        switch state {
        case .waiting, .running: nil
        case .connecting: link.passingProblem.map { ("\($0) Trying again.", .warning, "Try now") }
        case .reconnecting: ("Reconnecting. What you type now is not sent.", .warning, "Try now")
        case .stopped(let reason): (reason, .error, "Connect")
        case .ended: ("The shell has ended.", .neutral, "Start again")
        }
    }

    /// Explains what happens to the shell when the user leaves the app.
    public var keepingNote: String? {
        isInTmux.map {
            $0
                ? "Runs in tmux, so it goes on while you are away."
                : "Not in tmux: it ends when the connection does, as when you leave the app for long."
        }
    }

    /// The shell starts once there is a screen, and so a size.
    public func attach(_ screen: any TabScreen) {
        self.screen = screen
        retry()
    }

    public func retry() {
        link.tryAgain()
        guard task == nil, screen != nil else { return }
        state = .connecting
        task = Task {
            await run()
            task = nil
        }
    }

    func stop() {
        task?.cancel()
        channel.take()?.close()
        screen.take()?.tearDown()
    }

    private func run() async {
        while !Task.isCancelled {
            do {
                try await runShell(on: link.connectionInTheEnd())
                state = .ended
                return
            } catch let error as SSHError where error.isTemporary {
                if state == .running { state = .reconnecting }
                await link.wait(.seconds(1))
            } catch {
                state = .stopped(error.sentence)
                return
            }
        }
    }

    private func runShell(on connection: SSHConnection) async throws {
        let inTmux = link.profile.usesTmux ? try await TerminalStart.hasTmux(connection) : false
        guard let size = screen?.grid else { throw CancellationError() }
        let channel = try await connection.openTerminal(
            columns: size.columns, rows: size.rows, command: start.command(inTmux: inTmux, runningFirst: firstCommand))
        defer { self.channel = nil }
        if isInTmux != nil {
            screen?.show(output: Array((Self.reset + (inTmux ? "" : "[This is a new shell.]\r\n")).utf8))
        }
        (self.channel, firstCommand, isInTmux, state) = (channel, nil, inTmux, .running)
        // The keyboard may have come up meanwhile.
        screenDidResize()
        while let output = try await channel.read() {
            screen?.show(output: Array(output))
            // Yields, so that a flood of output cannot block the main thread from handling the keys that stop it.
            await Task.yield()
        }
        // A connection that was closed from this side also ends the output.
        guard connection.isOpen else { throw SSHError.disconnected("The connection was closed.") }
    }
}
