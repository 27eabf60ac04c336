import ILSShared

/// A pane at one moment, with its rows as tmux prints them.
struct Capture: Sendable {
    static let format = """
        #{pane_width},#{pane_height},#{cursor_x},#{cursor_y},#{cursor_flag},#{history_size},#{alternate_on},\
        #{mouse_any_flag},#{version},\(PaneEnding.format)
        """

    let rows: [[UInt8]]
    /// All but the lines and their styles.
    let outline: TerminalScreen
    let isSettled: Bool
    private let version: String

    /// `facts` is the format, filled in.
    init(rows: [[UInt8]], facts: [UInt8], isRemote: Bool) throws {
        let fields = String(decoding: facts, as: UTF8.self).split(separator: ",", omittingEmptySubsequences: false)
        let numbers = fields.prefix(8).compactMap { Int($0) }
        guard fields.count > 9, numbers.count == 8 else { throw APIError.noTerminal }
        let (width, height) = (numbers[0], numbers[1])
        let (cursorX, cursorY) = (numbers[2], numbers[3])
        let showsCursor = numbers[4] == 1
        let historySize = numbers[5]
        let isFullScreen = numbers[6] == 1
        let wantsMouse = numbers[7] == 1
        version = String(fields[8])
        let ending = PaneEnding(fields.dropFirst(9), isRemote: isRemote)

        let cursor = TerminalScreen.Cursor(
            col: min(cursorX, width - 1), row: cursorY, visible: showsCursor && ending == nil)
        var screen = TerminalScreen(cols: width, rows: height, cursor: cursor)
        screen.isFullScreen = isFullScreen
        screen.scrollback = isFullScreen ? 0 : historySize
        screen.wantsMouse = wantsMouse && ending == nil
        screen.ending = ending?.ending
        self.rows = rows.suffix(screen.rows + screen.scrollback)
        outline = screen
        isSettled = ending?.isSettled != false
    }

    var reader: RowReader { RowReader(version: TmuxVersion(version)) }

    var screen: TerminalScreen {
        var reader = reader
        return screen(with: rows.map { reader.read($0) })
    }

    func screen(with rows: [RowReader.Row]) -> TerminalScreen {
        var screen = outline
        (screen.lines, screen.styles) = (rows.map(\.text), rows.map(\.styles))
        return screen
    }
}
