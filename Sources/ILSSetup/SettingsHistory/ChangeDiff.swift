import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Writes a change as lines that start with `+`, `-`, a space, or `@` for a heading.
enum ChangeDiff {
    private static let contextLines = 3
    private static let lineLimit = 2000

    static func text(of steps: [ChangeStep], revealing: Bool) -> String {
        steps.flatMap { lines(of: $0, revealing: revealing) }.joined(separator: "\n")
    }

    private static func lines(of step: ChangeStep, revealing: Bool) -> [String] {
        switch step {
        case .file(let file, let before, let after):
            let mask = { (text: String) in
                revealing ? text : file.isJSON ? SecretJSON.masked(text) : SecretText.masked(text)
            }
            let texts = [before, after].map { TextEncoding.text(of: Array($0 ?? Data())) }
            return ["@" + file.path] + compare(Side(texts[0], mask), Side(texts[1], mask))
        case .folder(let path, let keptAt, let isPresent):
            return (keptAt == nil ? [] : ["-\(path)/"]) + (isPresent ? ["+\(path)/"] : [])
        case .plugins(let before, let after):
            return ["@Plugins"] + names(in: before).map { "-" + $0 } + names(in: after).map { "+" + $0 }
        }
    }

    private static func names(in state: PluginState) -> [String] {
        state.marketplaces.map { "marketplace \($0.name)" } + state.plugins.map { "\($0.id) \($0.version ?? "")" }
    }

    /// The real lines are compared and the masked ones shown, so a changed secret still shows as a change.
    private struct Side {
        let real: [String]
        let shown: [String]

        init(_ text: String, _ mask: (String) -> String) {
            let lines = { (text: String) in
                let lines = text.components(separatedBy: "\n")
                return lines.last == "" ? Array(lines.dropLast()) : lines
            }
            (real, shown) = (lines(text), lines(mask(text)))
        }
    }

    private static func compare(_ old: Side, _ new: Side) -> [String] {
        let (removed, added) = DiffLine.differences(old.real, new.real)
        var (lines, left, right) = ([String](), 0, 0)
        while left < old.shown.count || right < new.shown.count {
            if left < old.shown.count, removed.contains(left) || right >= new.shown.count {
                lines.append("-" + old.shown[left])
                left += 1
            } else {
                lines.append((added.contains(right) ? "+" : " ") + new.shown[right])
                left += added.contains(right) ? 0 : 1
                right += 1
            }
        }
        return nearChanges(lines)
    }

    private static func nearChanges(_ lines: [String]) -> [String] {
        let changed = lines.indices.filter { lines[$0].utf8.first != 0x20 }
        let shown = Set(changed.flatMap { ($0 - contextLines)...($0 + contextLines) })
        let kept = lines.indices.filter(shown.contains).flatMap { index in
            (index == 0 || shown.contains(index - 1) ? [] : ["@…"]) + [lines[index]]
        }
        return kept.prefix(lineLimit) + (kept.count > lineLimit ? ["@… \(kept.count - lineLimit) more lines"] : [])
    }
}
