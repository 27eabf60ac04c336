import ILSShared

/// A stretch of a command's output with one look. Colours are reduced to the terminal's 16, which suit the apps.
public struct OutputRun: Equatable, Sendable {
    public fileprivate(set) var text: String
    /// From 0 to 15.
    public var foreground: Int?
    public var background: Int?
    public var isBold = false
    public var isDim = false

    init(_ scalars: some Sequence<Unicode.Scalar>, style: TaskOutput.Style? = nil) {
        text = String(String.UnicodeScalarView(scalars))
        let attributes = style?.attributes ?? []
        (foreground, background) = (style?.foreground.map(Self.nearest), style?.background.map(Self.nearest))
        if attributes.contains("inverse") { (foreground, background) = (background ?? 0, foreground ?? 7) }
        // Black is the apps' own background.
        if foreground == 0, background == nil { foreground = 8 }
        if foreground == nil, background.map({ $0 != 0 && $0 != 8 }) == true { foreground = 0 }
        (isBold, isDim) = (attributes.contains("bold"), attributes.contains("dim"))
    }

    private static func nearest(to colour: String) -> Int {
        let levels: [Int]
        if let index = Int(colour) {
            guard (16..<232).contains(index) else { return index < 16 ? max(0, index) : index < 244 ? 8 : 7 }
            levels = [36, 6, 1].map { (index - 16) / $0 % 6 * 51 }
        } else {
            levels = [16, 8, 0].map { (Int(colour.dropFirst(), radix: 16) ?? 0) >> $0 & 0xFF }
        }
        let (low, high) = (levels.min() ?? 0, levels.max() ?? 0)
        guard high - low > 40 else { return high < 160 ? 8 : 7 }
        return zip(levels, [1, 2, 4]).map { 2 * $0 > low + high ? $1 : 0 }.reduce(0, +)
    }
}

extension TaskOutput {
    /// The whole text, in order.
    public var runs: [OutputRun] {
        let scalars = Array(text.unicodeScalars)
        let lineStarts = [0] + scalars.indices.filter { scalars[$0] == "\n" }.map { $0 + 1 }
        var (runs, done) = ([OutputRun](), 0)
        for style in styles where lineStarts.indices.contains(style.line) {
            let start = min(max(done, lineStarts[style.line] + style.start), scalars.count)
            let end = min(start + max(0, style.length), scalars.count)
            if start > done { runs.append(OutputRun(scalars[done..<start])) }
            if end > start { runs.append(OutputRun(scalars[start..<end], style: style)) }
            done = end
        }
        return done < scalars.count ? runs + [OutputRun(scalars[done...])] : runs
    }
}

extension [OutputRun] {
    /// Cut into pieces of this many lines. The line break between two pieces is in neither.
    package func pieces(ofLines limit: Int) -> [[OutputRun]] {
        var (pieces, lines) = (isEmpty ? [] : [[OutputRun]()], 1)
        for var run in self {
            let parts = run.text.split(separator: "\n", omittingEmptySubsequences: false)
            for (index, part) in parts.enumerated() {
                let startsPiece = index > 0 && lines == limit
                if index > 0 { lines = startsPiece ? 1 : lines + 1 }
                if startsPiece { pieces.append([]) }
                run.text = (index > 0 && !startsPiece ? "\n" : "") + part
                pieces[pieces.count - 1].append(run)
            }
        }
        return pieces
    }
}
