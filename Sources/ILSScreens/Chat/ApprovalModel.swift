import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One approval card, with its choices and typed text. It is removed when the server reports it resolved.
@MainActor @Observable
public final class ApprovalModel {
    /// The answer so far to one of Claude's questions.
    public struct Answer: Identifiable {
        public let id: Int
        public let question: ApprovalCard.Question
        public var typed = "" {
            didSet { if !typed.isEmpty && !question.allowsSeveral { chosen = [] } }
        }
        private var chosen: [String] = []

        init(id: Int, question: ApprovalCard.Question) {
            self.id = id
            self.question = question
        }

        public func isChosen(_ label: String) -> Bool { chosen.contains(label) }

        public mutating func toggle(_ label: String) {
            if !question.allowsSeveral { (typed, chosen) = ("", chosen.filter { $0 == label }) }
            if isChosen(label) { chosen.removeAll { $0 == label } } else { chosen.append(label) }
        }

        fileprivate var text: String {
            (chosen + [typed]).filter { !$0.allSatisfy(\.isWhitespace) }.joined(separator: ", ")
        }
    }

    public let card: ApprovalCard
    public var answers: [Answer] = []
    public var reason = ""
    /// For a plan, the mode that the work goes on in.
    public var mode: PermissionMode
    public private(set) var canDecide = false

    /// Weak, since the workspace owns the inbox and its cards.
    @ObservationIgnored private weak var workspace: Workspace?
    private var hasDecided = false

    init(_ card: ApprovalCard, in workspace: Workspace) {
        self.card = card
        self.workspace = workspace
        mode = card.modes.first ?? .default
        if case .questions(let questions) = card.subject { answers = questions.enumerated().map(Answer.init) }
    }

    public var canAllow: Bool {
        canDecide && card.canBeAllowed && answers.allSatisfy { !$0.text.isEmpty || $0.question.isOptional }
    }

    /// A new card appears in the previous one's position, so it briefly ignores taps to guard against a double tap.
    public func appear() async {
        try? await workspace?.platform.pause(.milliseconds(400))
        canDecide = !hasDecided
    }

    /// Applies the same double-tap guard to a card that has moved into another's position.
    func noteMove() {
        canDecide = false
        Task { await appear() }
    }

    public func decide(_ decision: PermissionDecision) async {
        guard let workspace, decision == .deny ? canDecide : canAllow else { return }
        var answer = PermissionAnswer(decision)
        answer.revision = card.revision
        if decision == .deny {
            answer.reason = reason
        } else if !card.modes.isEmpty {
            answer.mode = mode
        } else if !answers.isEmpty {
            answer.answers = Dictionary(answers.map { ($0.question.text, $0.text) }) { first, _ in first }
        }
        (canDecide, hasDecided) = (false, true)
        if await workspace.attempt({ try await $0.answer(card.requestID, with: answer) }) == nil {
            (canDecide, hasDecided) = (true, false)
        }
        await workspace.inbox.refresh()
    }
}
