/// What fills the model's context window, as Claude Code counts it.
public struct ContextBreakdown: Codable, Hashable, Sendable {
    public struct Part: Codable, Hashable, Sendable {
        public var name: String
        public var tokens: Int

        package init(name: String, tokens: Int) { (self.name, self.tokens) = (name, tokens) }
    }

    /// Including the free space.
    public var parts: [Part]
    public var use: ContextUse

    package init(parts: [Part], use: ContextUse) { (self.parts, self.use) = (parts, use) }
}

/// A question about the conversation that neither joins it nor disturbs its turn.
package struct SideQuestion: Codable, Sendable {
    package var question: String

    package init(question: String) { self.question = question }
}

package struct SideAnswer: Codable, Sendable {
    /// In Markdown.
    package var answer: String

    package init(answer: String) { self.answer = answer }
}
