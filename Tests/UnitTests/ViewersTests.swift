import Foundation
import ILSShared
import Testing

@testable import ILSAlerts

struct ViewersTests {
    @Test func aViewerWhoStopsReportingCountsAsGoneAfterTwoIntervals() throws {
        let (clock, session) = (ManualTime(), UUID().uuidString.lowercased())
        let viewers = Viewers(clock: clock)
        try viewers.note(Presence(viewerId: "tab", sessionId: session))
        clock.advance(by: Presence.interval * 2)
        #expect(viewers.attention(to: session).mayLast)
        clock.advance(by: .seconds(3))
        #expect(!viewers.attention(to: session).mayLast)
    }
}
