import Foundation

/// A time as a clock and a calendar in one zone show it.
package struct Moment: Sendable {
    static let months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    static let weekdays = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]

    let year: Int, month: Int, day: Int, hour: Int, minute: Int
    /// From 0 for Sunday.
    let weekday: Int
    private let date: Date
    private let zone: TimeZone

    package init(_ date: Date, in zone: TimeZone) {
        let parts = Self.calendar(in: zone).dateComponents([.year, .month, .day, .hour, .minute, .weekday], from: date)
        (year, month, day) = (parts.year ?? 1, parts.month ?? 1, parts.day ?? 1)
        (hour, minute, weekday) = (parts.hour ?? 0, parts.minute ?? 0, (parts.weekday ?? 1) - 1)
        (self.date, self.zone) = (date, zone)
    }

    /// Reads a time such as `2026-01-31T07:00`. Nil if it names no day.
    package static func date(fromField text: String, in zone: TimeZone) -> Date? {
        let numbers = text.split { !$0.isNumber }.compactMap { Int($0.prefix(4)) }
        guard numbers.count >= 5, numbers[3] < 24, numbers[4] < 60,
            Days(in: zone).start(ofKey: String(text.prefix(10))) != nil
        else { return nil }
        return calendar(in: zone).date(
            from: DateComponents(
                year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4]))
    }

    static func clock(hour: Int, minute: Int) -> String { String(format: "%02d:%02d", hour, minute) }

    package var clock: String { Self.clock(hour: hour, minute: minute) }

    package var field: String { "\(Days(in: zone).key(of: date))T\(clock)" }

    /// Such as "today at 07:00" or "on Mon, Jan 4 at 07:00".
    package func phrase(now: Date = Date()) -> String {
        let days = Days(in: zone)
        let names = [(-1, "yesterday"), (0, "today"), (1, "tomorrow")]
        if let name = names.first(where: { days.key(of: days.start(of: now, movedBy: $0.0)) == days.key(of: date) })?.1
        {
            return "\(name) at \(clock)"
        }
        let otherYear = abs(date.timeIntervalSince(now)) > 300 * 86400 ? ", \(year)" : ""
        return "on \(Self.weekdays[weekday].prefix(3)), \(Self.months[month - 1]) \(day)\(otherYear) at \(clock)"
    }

    /// Like `phrase`, but only the clock's time where that is unambiguous.
    package func shortPhrase(now: Date = Date()) -> String {
        (0..<20 * 3600).contains(date.timeIntervalSince(now)) ? "at \(clock)" : phrase(now: now)
    }

    private static func calendar(in zone: TimeZone) -> Calendar {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = zone
        return calendar
    }
}
