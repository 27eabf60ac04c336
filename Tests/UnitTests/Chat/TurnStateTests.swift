import ClaudeCode
import ILSShared
import Testing

@testable import ILSChat

struct TurnStateTests {
    private static let userStop = TurnState.Stop(ending: SessionState(status: .idle), dropsQueue: true)
    private static let shutdown = TurnState.Stop(ending: SessionState(status: .interrupted))

    /// Plays the session around a `TurnState`, and keeps the books on every message.
    private struct Ledger {
        enum Fate { case queued, unsent, handled, dropped, inTranscript }

        var turn = TurnState(ending: SessionState(status: .idle))
        var fates: [String: Fate] = [:]
        var accepted: [String] = []
        /// What the present process was given.
        var written: [String] = []
        var approvals: Set<String> = []

        mutating func apply(_ event: TurnState.Event) {
            for effect in turn.handle(event) {
                switch effect {
                case .write(let prompt, _):
                    #expect(fates[prompt.id] == .queued && !written.contains(prompt.id) && turn.stop == nil)
                    written.append(prompt.id)
                case .markHandled(let prompt): settle(prompt.id, as: .handled)
                case .markUnsent(let id): settle(id, as: .unsent)
                case .drop(let prompt): settle(prompt.id, as: .dropped)
                case .withdrawApproval(let id): #expect(approvals.remove(id) != nil)
                case .interrupt, .markTaken, .keepPartialReply, .reportFailure, .reportStop: break
                }
            }
        }

        /// As `ChatSession` does it: unsent messages go first, and a process that would skip one is replaced.
        mutating func send() {
            let unsent = accepted.filter { fates[$0] == .unsent }
            if turn.wouldSkip(anyOf: unsent) {
                guard turn.isAtRest else { return }
                exit(having: [])
            }
            let ids = accepted.filter { fates[$0] == .unsent } + ["\(accepted.count)"]
            accepted.append("\(accepted.count)")
            for id in ids { fates[id] = .queued }
            apply(.accepted(ids.map { QueuedPrompt(id: $0, text: $0) }))
        }

        mutating func exit(having transcript: Set<String>) {
            for id in transcript where fates[id] == .queued { fates[id] = .inTranscript }
            apply(.processExited(summary: "exited", written: transcript))
            written = []
            #expect(turn.isAtRest && approvals.isEmpty)
        }

        private mutating func settle(_ id: String, as fate: Fate) {
            #expect(fates[id] == .queued, "Message \(id) ended twice.")
            fates[id] = fate
        }
    }

    @Test(arguments: 0..<20)
    func noAcknowledgedMessageIsLostOrDoubledUnderAnyOrderOfEvents(seed: Int) throws {
        var (random, ledger) = (Seeded(seed), Ledger())
        for _ in 0..<1000 {
            let id = ledger.written.randomElement(using: &random) ?? "unknown"
            switch Int.random(in: 0..<20, using: &random) {
            case 0..<4: if ledger.turn.stop == nil { ledger.send() }
            case 4..<11:
                let stages: [ClaudeEvent.PromptStage] = [
                    .queued, .started, .started, .completed, .completed, .cancelled,
                ]
                ledger.apply(.prompt(id: id, reached: try #require(stages.randomElement(using: &random))))
            case 11: ledger.apply(.turnStarted)
            case 12:
                ledger.apply(.turnEnded(failure: Bool.random(using: &random) ? ChatFailure(.timeout, "Late") : nil))
            case 13: ledger.apply(.activity(isActive: Bool.random(using: &random)))
            case 14: ledger.apply(.backgroundTasks(count: Int.random(in: 0...1, using: &random)))
            case 15: ledger.apply(ledger.approvals.insert(id).inserted ? .approvalAsked(id: id) : .workEnded)
            case 16: if ledger.approvals.remove(id) != nil { ledger.apply(.approvalSettled(id: id)) }
            case 17, 18:
                if ledger.turn.stop == nil {
                    ledger.apply(.stopBegan(Bool.random(using: &random) ? Self.userStop : Self.shutdown))
                } else {
                    if !ledger.turn.hasLeftTurn { ledger.exit(having: []) }
                    ledger.apply(.stopEnded)
                }
            default: ledger.exit(having: Set(ledger.written.filter { _ in Bool.random(using: &random) }))
            }
            let queue = ledger.turn.queue
            #expect(queue.map(\.id).sorted() == ledger.fates.filter { $0.value == .queued }.keys.sorted())
            #expect(queue.count { $0.stage == .written } <= 1)
            // A message that waits always has one ahead of it whose end will send it on.
            #expect(!queue.contains { $0.stage == .waiting } || queue.contains { $0.stage == .written })
        }
        #expect(Set(ledger.fates.values).isSuperset(of: [.handled, .dropped, .inTranscript]))
    }

    @Test func aHeldMessageGoesOutAfterTheLastHoldUnlessItWasStopped() {
        var turn = TurnState(ending: SessionState(status: .idle))
        let prompt = QueuedPrompt(id: "a", text: "a")
        let early = [.holdBegan, .holdBegan, .accepted([prompt]), .holdEnded].flatMap { turn.handle($0) }
        #expect(early.isEmpty && turn.isBusy)
        var stopped = turn
        #expect(turn.handle(.holdEnded).count == 1 && turn.queue.map(\.stage) == [.written])
        let effects = [.stopBegan(Self.userStop), .stopEnded, .holdEnded].flatMap { stopped.handle($0) }
        #expect(effects == [.drop(prompt), .interrupt])
    }

    private func turn(withQueue ids: String...) -> TurnState {
        var turn = TurnState(ending: SessionState(status: .idle))
        _ = turn.handle(.accepted(ids.map { QueuedPrompt(id: $0, text: $0) }))
        _ = turn.handle(.prompt(id: ids[0], reached: .started))
        _ = turn.handle(.turnStarted)
        return turn
    }

    @Test func stopDropsWhatClaudeHasNotTakenAndIsReportedOnce() {
        var turn = turn(withQueue: "running", "written", "waiting")
        #expect(
            turn.handle(.stopBegan(Self.userStop)) == [.drop(QueuedPrompt(id: "waiting", text: "waiting")), .interrupt])
        #expect(
            turn.handle(.prompt(id: "written", reached: .cancelled)) == [
                .drop(QueuedPrompt(id: "written", text: "written", stage: .written))
            ])
        #expect(turn.wouldSkip(anyOf: ["written"]) && !turn.wouldSkip(anyOf: ["waiting"]))
        let running = QueuedPrompt(id: "running", text: "running", stage: .taken)
        #expect(
            turn.handle(.processExited(summary: "was killed", written: [])) == [
                .keepPartialReply, .markHandled(running),
            ])
        #expect(turn.handle(.workEnded) == [.reportStop] && turn.handle(.workEnded).isEmpty)
        #expect(turn.state == SessionState(status: .idle))
    }

    /// The checkpoint may be older than what the process has received, or newer.
    @Test(arguments: [(true, true), (true, false), (false, true), (false, false)])
    func afterARestartAMessageIsWrittenOnlyIfTheProcessLacksIt(wasNoted: Bool, hasArrived: Bool) {
        let before = wasNoted ? turn(withQueue: "running", "next") : turn(withQueue: "running")
        var turn = TurnState(before.saved, prompts: ["running", "next"].map { QueuedPrompt(id: $0, text: $0) })
        #expect(turn.handle(.accepted([QueuedPrompt(id: "new", text: "new")])).isEmpty)
        if hasArrived { #expect(turn.handle(.prompt(id: "next", reached: .queued)).isEmpty) }
        let write = TurnState.Effect.write(QueuedPrompt(id: "next", text: "next", stage: .written), startsTurn: false)
        #expect(turn.handle(.caughtUp) == (hasArrived ? [] : [write]))
    }

    @Test(arguments: [true, false])
    func losingAScheduledJobIsAFailureUnlessItWasAskedFor(wasAsked: Bool) {
        var turn = TurnState(ending: SessionState(status: .idle))
        _ = turn.handle(.scheduledJobs(count: 1))
        _ = turn.handle(.processExited(summary: "exited", written: [], wasAsked: wasAsked))
        #expect(turn.state.status == (wasAsked ? .idle : .interrupted))
    }

    @Test func aCrashKeepsWhatNoTranscriptHasAndSaysWhy() {
        var turn = turn(withQueue: "running", "next")
        _ = turn.handle(.approvalAsked(id: "card"))
        #expect(turn.state.status == .waiting)
        let failure = ChatFailure(.claudeExited, "Claude Code was killed")
        #expect(
            turn.handle(.processExited(summary: "was killed", written: ["running"]))
                == [.keepPartialReply, .withdrawApproval(id: "card"), .markUnsent(id: "next"), .reportFailure(failure)])
        #expect(turn.state == SessionState(status: .interrupted, reason: failure.message))
    }

    @Test(arguments: [true, false])
    func aFailureIsReportedOnlyIfTheConversationLacksIt(wasShown: Bool) {
        var (turn, failure) = (turn(withQueue: "one"), ChatFailure(.timeout, "Late"))
        if wasShown { _ = turn.handle(.failureShown) }
        #expect(turn.handle(.turnEnded(failure: failure)) == (wasShown ? [] : [.reportFailure(failure)]))
        _ = turn.handle(.activity(isActive: false))
        #expect(turn.state.status == .error)
    }
}
