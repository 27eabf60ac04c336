import ILSPresentation
import ILSShared

/// A skill in full, for its own page and for a preview.
extension Skill {
    var headerHTML: HTML {
        HTML {
            Tag.div(.class("skill-header")) {
                Icon.skill.html
                Tag.h2 { title ?? name }
                Tag.small { headerDetail }
            }
            if let description { Tag.p(.class("wrapped"), .attribute("dir", "auto")) { description } }
            Component.caution(note)
        }
    }

    /// Rendered, and then as it is written. Rendering hides comments, which Claude still reads.
    var documentHTML: HTML {
        HTML {
            Component.sectionTitle("SKILL.md")
            Tag.div(.class("markdown document")) { HTML(markdown: content ?? "") }
            Tag.details(.class("advanced")) {
                Tag.summary { "Raw text" }
                Tag.pre(.class("command")) { highlightedSource }
            }
        }
    }

    private var highlightedSource: HTML {
        let (raw, body) = ((rawContent ?? "").unicodeScalars, (content ?? "").unicodeScalars)
        let frontMatter = raw.reversed().starts(with: body.reversed()) ? raw.dropLast(body.count) : raw.prefix(0)
        let lines = frontMatter.split(separator: "\n", omittingEmptySubsequences: false).map { String($0) }
        return HTML {
            for (index, line) in lines.enumerated() {
                let key = line.prefixMatch(of: /\s*[\w-]+:/)?.output ?? ""
                if index > 0 { "\n" }
                Tag.span(.class("yaml-key")) { String(key) }
                Tag.span(.class("hint")) { String(line.dropFirst(key.count)) }
            }
            String(raw[frontMatter.endIndex...])
        }
    }
}
