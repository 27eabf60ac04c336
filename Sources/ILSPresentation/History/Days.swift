import Foundation

/// Calendar days in one time zone. A day's key is written as `2026-01-31`.
package struct Days: Sendable {
    private var calendar = Calendar(identifier: .gregorian)

    package init(in zone: TimeZone) { calendar.timeZone = zone }

    package func key(of date: Date) -> String {
        let parts = calendar.dateComponents([.year, .month, .day], from: date)
        return String(format: "%04d-%02d-%02d", parts.year ?? 0, parts.month ?? 0, parts.day ?? 0)
    }

    /// Nil if the key names no day.
    package func start(ofKey key: String) -> Date? {
        let numbers = key.split(separator: "-").compactMap { Int($0) }
        guard key.utf8.count == 10, numbers.count == 3,
            let date = calendar.date(from: DateComponents(year: numbers[0], month: numbers[1], day: numbers[2]))
        else { return nil }
        return self.key(of: date) == key ? date : nil
    }

    package func start(of date: Date, movedBy count: Int) -> Date {
        calendar.startOfDay(for: calendar.date(byAdding: .day, value: count, to: date) ?? date)
    }

    /// Such as "Jan 31".
    static func label(of key: String) -> String {
        let numbers = key.split(separator: "-").compactMap { Int($0) }
        guard numbers.count == 3, (1...12).contains(numbers[1]) else { return key }
        return "\(Moment.months[numbers[1] - 1]) \(numbers[2])"
    }
}

extension TimeZone {
    /// Validates a time zone name from a client, since Foundation would look up any text as a path.
    package init?(named name: String) {
        guard name.utf8.count < 60, name.wholeMatch(of: /[A-Za-z][\w\/+:-]*/) != nil else { return nil }
        self.init(identifier: name)
    }
}
