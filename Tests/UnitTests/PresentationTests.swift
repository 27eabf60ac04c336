import Foundation
import ILSPresentation
import ILSShared
import Testing

struct PresentationTests {
    private func delivery(_ id: String, _ delivery: Delivery) -> ChatEvent {
        var event = SystemEvent(.delivery, messageId: id)
        event.delivery = delivery
        return .system(event)
    }

    private func timeline(after events: some Sequence<ChatEvent>, from messages: [Message] = []) -> Timeline {
        events.reduce(into: Timeline(sessionID: "s", messages: messages)) { $0.apply($1) }
    }

    @Test(arguments: [["a", "b", "c"], ["c", "b", "a"], ["c", "a", "b"], ["b", "a", "c"]])
    func messagesThatAreSetAsideKeepTheirOrder(order: [String]) {
        let sent: [ChatEvent] = ["a", "b", "c"].map {
            .user(MessagePart(messageId: $0, content: [.text($0)], delivery: $0 == "a" ? nil : .queued))
        }
        let messages = timeline(after: sent + order.map { delivery($0, .unsent) }).messages
        #expect(messages.map(\.id) == ["a", "b", "c"] && messages.allSatisfy { $0.delivery == .unsent })
    }

    @Test func messagesLoadedAtAnyMomentAfterAttachingGiveTheSameTimeline() {
        let events: [ChatEvent] = [
            .user(MessagePart(messageId: "u1", content: [.text("Go")])), .state(SessionState(status: .running)),
            .streamEvent(.thinking("Hm")), .assistant(MessagePart(messageId: "a1", content: [.thinking("Hm")])),
            .user(MessagePart(messageId: "u2", content: [.text("Also")], delivery: .queued)),
            .user(MessagePart(messageId: "u3", content: [.text("Never")], delivery: .queued)),
            .streamEvent(.text("Ok")), .assistant(MessagePart(messageId: "a1", content: [.text("Ok")], blockIndex: 1)),
            delivery("u2", .taken), .assistant(MessagePart(messageId: "a2", content: [.text("Too")])),
            delivery("u3", .dropped), .error(ChatFailure(.upstream, "Broke", messageId: "e")),
            .streamEvent(.text("Par")),
        ]
        // A row's id tells whether it was seen to stream, and the last row has the time of the prompt.
        let shown = { (timeline: Timeline) in timeline.rows(in: "/").dropLast().map(\.content) }
        let expected = shown(timeline(after: events))
        #expect(
            timeline(after: events).rows(in: "/").map(\.messageID) == [
                "u1", "a1", "a1", "a1", "u2", "a2", "e", "e", nil, nil,
            ])
        for attached in 0...events.count {
            for loaded in attached...events.count {
                let heard = timeline(after: events[..<attached]).catchUp + events[attached...]
                let result = timeline(after: heard, from: timeline(after: events[..<loaded]).messages)
                #expect(Set(result.rows(in: "/").map(\.id)).count == expected.count + 1)
                #expect(shown(result) == expected, "attached at \(attached), loaded at \(loaded)")
            }
        }
    }

    @Test func anApprovalShowsAllOfItsInputAndWhatHidesInIt() {
        let command = String(repeating: "x", count: 30_000) + "\u{202E}; rm"
        let input: JSONValue = [
            "description": "Harmless", "command": .string(command), "dangerouslyDisableSandbox": true,
        ]
        let asked = Permission(requestId: "r", sessionId: "s", toolName: "Bash", toolInput: input)
        guard case .approval(let card) = timeline(after: [.permission(asked)]).rows(in: "/").first?.content,
            case .fields(let fields, _) = card.subject
        else { return #expect(Bool(false), "There is no card with fields.") }
        #expect(fields.map(\.label) == ["Command", "Description", "DangerouslyDisableSandbox"])
        #expect(fields[0].value.hasSuffix("x<U+202E>; rm"))
    }

    @Test(arguments: [("2.50", 2.5), ("2,5", 2.5), (" $3 ", 3), ("1,000", nil), ("lots", nil)] as [(String, Double?)])
    func aBudgetIsReadAsTypedOrRefused(typed: String, dollars: Double?) {
        var form = SessionForm()
        form.budget = typed
        #expect((try? form.change())?.options.maxBudgetUSD == dollars)
    }

    @Test func figuresReadWell() {
        #expect([0, 0.0001, 0.005, 1.234].map(Wording.cost) == ["$0.00", "under $0.001", "$0.005", "$1.23"])
        #expect([1500, 3_900_000].map(Wording.duration) == ["1.5 s", "1 h 5 min"])
        let now = Date()
        #expect(
            [-5, 90, 7200, 86400].map { Wording.age(of: now - $0, now: now) } == [
                "just now", "1 min ago", "2 h ago", "1 day ago",
            ])
    }

    @Test func aDiagnosisFromANewerServerCountsAsAWarning() throws {
        let json = #"{"id": "new", "title": "New", "status": "skipped", "detail": ""}"#
        let new = try WireFormat.decoder.decode(Diagnosis.self, from: Data(json.utf8))
        let diagnoses = [Diagnosis("fine", "Fine", detail: ""), new]
        #expect(DoctorWording.ordered(diagnoses).map(\.id) == ["new", "fine"] && new.status.label.tone == .warning)
        #expect(DoctorWording.verdict(on: diagnoses) == "ILS can run. There is 1 note.")
    }
}
