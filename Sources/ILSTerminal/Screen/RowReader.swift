import HostSystem
import ILSPresentation
import ILSShared

/// Turns the rows that `capture-pane -e` prints into text and styles. Colours carry over from one row to the next.
struct RowReader: Equatable {
    struct Row: Equatable {
        var text = ""
        var styles: [TerminalScreen.Style] = []
    }

    /// What a terminal shows in place of the characters from ` to ~ while it draws lines.
    private static let lineDrawing = Array("◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·".unicodeScalars)

    /// From 3.4, tmux gives two columns to an emoji with a skin tone or a presentation selector.
    private let joinsEmoji: Bool
    private var pen = Pen()
    private var drawsLines = false

    init(version: TmuxVersion) { joinsEmoji = version.isAtLeast(3, 4) }

    mutating func read(_ bytes: [UInt8]) -> Row {
        if pen.isPlain, !drawsLines, bytes.allSatisfy({ $0 >= 0x20 && $0 < 0x7F }) {
            let end = bytes.lastIndex { $0 != 0x20 }.map { $0 + 1 } ?? 0
            return Row(text: String(decoding: bytes[..<end], as: UTF8.self))
        }
        var row = RowBuilder(joinsEmoji: joinsEmoji)
        var scalars = Array(String(decoding: bytes, as: UTF8.self).unicodeScalars)[...]
        while let scalar = scalars.popFirst() {
            switch scalar.value {
            case 0x1B: readEscape(from: &scalars)
            case 0x0E, 0x0F: drawsLines = scalar.value == 0x0E
            case 0x09: for _ in 0..<8 - row.column % 8 { row.append(" ", with: pen) }
            case 0..<0x20, 0x7F..<0xA0: break
            case 0x60...0x7E where drawsLines: row.append(Self.lineDrawing[Int(scalar.value) - 0x60], with: pen)
            default: row.append(scalar, with: pen)
            }
        }
        return row.finished()
    }

    private mutating func readEscape(from scalars: inout ArraySlice<Unicode.Scalar>) {
        switch scalars.popFirst() {
        case "[":
            let parameters = scalars.prefix { $0.value < 0x40 }
            scalars = scalars.dropFirst(parameters.count)
            if scalars.popFirst() == "m" { pen.apply(String(String.UnicodeScalarView(parameters))) }
        case "]":
            // A link's address. The escape that ends it is read next.
            scalars = scalars.drop { $0 != "\u{1B}" && $0 != "\u{07}" }
        default: break
        }
    }
}

/// Collects a row's characters into stretches that look alike and have one width.
private struct RowBuilder {
    private struct Stretch {
        let pen: Pen
        var length = 1
        /// Nil for ASCII.
        var width: Int?
        var isJoined = false
    }

    let joinsEmoji: Bool
    private(set) var column = 0
    private var scalars: [Unicode.Scalar] = []
    private var stretches: [Stretch] = []

    init(joinsEmoji: Bool) { self.joinsEmoji = joinsEmoji }

    mutating func append(_ scalar: Unicode.Scalar, with pen: Pen) {
        let width = scalar.isASCII ? nil : TerminalDevice.width(of: scalar)
        if let width, let growth = growth(joining: scalar, of: width) {
            join(growingBy: growth)
        } else {
            column += width ?? 1
            if let last = stretches.last, last.width == width, !last.isJoined, last.pen == pen {
                stretches[stretches.count - 1].length += 1
            } else {
                stretches.append(Stretch(pen: pen, width: width))
            }
        }
        scalars.append(scalar)
    }

    /// Without the blanks at its end that show nothing.
    func finished() -> RowReader.Row {
        var (styles, start) = ([TerminalScreen.Style](), 0)
        for stretch in stretches {
            defer { start += stretch.length }
            if stretch.pen.isPlain && stretch.width == nil { continue }
            var style = stretch.pen.style
            style.start = start
            style.length = stretch.length
            style.width = stretch.width
            style.joined = stretch.isJoined ? true : nil
            styles.append(style)
        }
        let end = max(styles.last.map { $0.start + $0.length } ?? 0, (scalars.lastIndex { $0 != " " } ?? -1) + 1)
        return RowReader.Row(text: String(String.UnicodeScalarView(scalars[..<end])), styles: styles)
    }

    /// How many columns it adds to the character before it, or nil if it is a character of its own.
    private func growth(joining scalar: Unicode.Scalar, of width: Int) -> Int? {
        guard let last = stretches.last, let previous = scalars.last else { return nil }
        let flagLetters: ClosedRange<UInt32> = 0x1F1E6...0x1F1FF
        if previous == "\u{200D}" { return 0 }
        if scalar == "\u{FE0F}" { return joinsEmoji ? max(0, 2 - (last.width ?? 1)) : 0 }
        if scalar.properties.isEmojiModifier, previous.properties.isEmojiModifierBase { return joinsEmoji ? 0 : width }
        if flagLetters ~= scalar.value, flagLetters ~= previous.value, !last.isJoined { return width }
        return width == 0 ? 0 : nil
    }

    private mutating func join(growingBy growth: Int) {
        guard var last = stretches.popLast() else { return }
        if !last.isJoined, last.length > 1 {
            stretches.append(Stretch(pen: last.pen, length: last.length - 1, width: last.width))
            last.length = 1
        }
        column += growth
        stretches.append(
            Stretch(pen: last.pen, length: last.length + 1, width: (last.width ?? 1) + growth, isJoined: true))
    }
}
