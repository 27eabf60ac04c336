import ILSChat
import ILSShared
import Testing

struct EventLogTests {
    private let large = ChatEvent.streamEvent(.text(String(repeating: "x", count: 100_000)))

    @Test func replayStartsRightAfterTheGivenEventOrNotAtAll() {
        var log = EventLog()
        let start = log.lastID
        for text in ["a", "b", "c"] { log.append(.streamEvent(.text(text))) }
        #expect(log.follow(after: start + 1)?.takeUnread().map(\.id) == [start + 2, start + 3])
        #expect(log.follow(after: start + 3)?.takeUnread().isEmpty == true)
        for foreign in [0, start - 1, start + 4, .max, .min] { #expect(log.follow(after: foreign) == nil) }
        for _ in 0..<20 { log.append(large) }
        #expect(log.follow(after: start + 3) == nil)
    }

    @Test func aReaderCutOffWhileCatchingUpCannotResumeFromThere() {
        var log = EventLog()
        let ids = log.follow(catchingUpWith: [.reset, large, .done]).takeUnread().map(\.id)
        #expect(ids.map { log.follow(after: $0) != nil } == [false, false, true])
    }

    @Test func aSlowReaderIsDroppedAndAQuickOneIsNot() async {
        var log = EventLog()
        let (slow, quick) = (log.follow(catchingUpWith: []), log.follow(catchingUpWith: []))
        for _ in 0..<50 {
            log.append(large)
            #expect(await quick.next()?.count == 1)
        }
        #expect(await slow.next() == nil)
    }
}
