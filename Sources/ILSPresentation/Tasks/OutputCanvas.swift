import ILSShared

/// Draws what a program printed for a terminal. It follows colours, and the movements with which a progress bar
/// rewrites its lines. Every other escape sequence does nothing.
private struct OutputCanvas {
    private struct Cell {
        var scalar: Unicode.Scalar = " "
        /// An index into `pens`.
        var pen: Int32 = 0
    }

    private var lines: [[Cell]] = [[]]
    private var (row, column) = (0, 0)
    private var pens = [Pen()]
    /// How many more blanks the cursor may leave behind, so that a few bytes cannot fill the memory.
    private var blanksLeft = 20_000

    init(_ text: String) {
        var rest = Array(text.unicodeScalars)[...]
        while let scalar = rest.popFirst() {
            switch scalar.value {
            case 0x1B: readSequence(in: &rest)
            case 0x0D: column = 0
            case 0x08: column = max(0, column - 1)
            case 0x0A:
                (row, column) = (row + 1, 0)
                if row == lines.count { lines.append([]) }
            case 0x09, 0x20...0x7E, 0xA0...: put(scalar)
            default: break
            }
        }
    }

    func output(lastLines limit: Int) -> TaskOutput {
        let used = lines[..<(lines.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0)]
        var (output, text) = (TaskOutput(), "")
        for (number, line) in used.suffix(limit).enumerated() {
            if number > 0 { text.append("\n") }
            text += String(String.UnicodeScalarView(line.map(\.scalar)))
            for (start, cell) in line.enumerated() where !pens[Int(cell.pen)].isPlain {
                if start > 0, line[start - 1].pen == cell.pen {
                    output.styles[output.styles.count - 1].length += 1
                    continue
                }
                var (style, look) = (TaskOutput.Style(line: number, start: start), pens[Int(cell.pen)].style)
                (style.foreground, style.background) = (look.foreground.take(), look.background.take())
                style.attributes = look.attributes
                output.styles.append(style)
            }
        }
        (output.text, output.isTruncated) = (text, used.count > limit)
        return output
    }

    private mutating func put(_ scalar: Unicode.Scalar) {
        let cell = Cell(scalar: scalar, pen: Int32(pens.count - 1))
        if column < lines[row].count {
            lines[row][column] = cell
            column += 1
        } else {
            let blanks = min(column - lines[row].count, blanksLeft)
            if blanks > 0 { lines[row] += repeatElement(Cell(), count: blanks) }
            lines[row].append(cell)
            (column, blanksLeft) = (lines[row].count, blanksLeft - blanks)
        }
    }

    private mutating func readSequence(in rest: inout ArraySlice<Unicode.Scalar>) {
        switch rest.popFirst() {
        case "[":
            let parameters = rest.prefix { (0x20..<0x40).contains($0.value) }
            rest = rest.dropFirst(parameters.count)
            if let command = rest.popFirst() { carryOut(command, String(String.UnicodeScalarView(parameters))) }
        case "]", "P", "_", "^": rest = rest.drop { ![0x07, 0x1B, 0x0A].contains($0.value) }
        case "(", ")": rest = rest.dropFirst()
        default: break
        }
    }

    private mutating func carryOut(_ command: Unicode.Scalar, _ parameters: String) {
        let number = min(Int(parameters) ?? 0, 1000)
        let count = max(1, number)
        switch command {
        case "m" where parameters.first.map { $0.isNumber || $0 == ";" } != false:
            var pen = pens[pens.count - 1]
            pen.apply(parameters)
            pens.append(pen)
        case "A", "F": (row, column) = (max(0, row - count), command == "F" ? 0 : column)
        case "B", "E": (row, column) = (min(lines.count - 1, row + count), command == "E" ? 0 : column)
        case "C": column += count
        case "D": column = max(0, column - count)
        case "G": column = count - 1
        case "K" where number != 1: lines[row].removeLast(max(0, lines[row].count - (number == 2 ? 0 : column)))
        case "J" where number == 0:
            lines.removeLast(lines.count - row - 1)
            carryOut("K", "")
        default: break
        }
    }
}

extension TaskOutput {
    /// `isCut` says that the bytes begin in the middle of the output, so that their first line is broken.
    package init(drawing bytes: some Collection<UInt8>, isCut: Bool = false, lastLines limit: Int = .max) {
        let start = isCut ? bytes.firstIndex(of: 0x0A).map(bytes.index(after:)) : nil
        let whole = bytes[(start.flatMap { $0 == bytes.endIndex ? nil : $0 } ?? bytes.startIndex)...]
        self = OutputCanvas(String(decoding: whole, as: UTF8.self)).output(lastLines: limit)
        isTruncated = isTruncated || isCut
    }
}
