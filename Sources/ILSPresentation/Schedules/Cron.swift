import Foundation
import ILSShared

/// A cron line: minute, hour, day of the month, month and day of the week.
///
/// When clocks change, a line with fixed hours still runs once: a time that is skipped runs an hour later, and one that
/// is repeated runs the first time. A line whose hour is a `*` follows the time that really passes.
package struct Cron: Sendable {
    private struct Field {
        let name: String
        let range: ClosedRange<Int>
        var words: [String] = []
    }

    private static let fields = [
        Field(name: "minute", range: 0...59), Field(name: "hour", range: 0...23),
        Field(name: "day of the month", range: 1...31),
        Field(name: "month", range: 1...12, words: Moment.months.map { $0.lowercased() }),
        Field(name: "day of the week", range: 0...7, words: Moment.weekdays.map { $0.prefix(3).lowercased() }),
    ]
    private static let shorthands = [
        "@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
        "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
    ]
    /// The longest gap between two runs: 29 February skips a year such as 2100.
    private static let searchedDays = 8 * 366 + 2

    private let values: [[Int]]
    /// For each field, whether it starts with a `*`.
    private let isOpen: [Bool]

    package init(_ line: String) throws(APIError) {
        let text = line.lowercased().trimmingCharacters(in: .whitespacesAndNewlines)
        let parts = (Self.shorthands[text] ?? text).split(whereSeparator: \.isWhitespace)
        guard parts.count == 5, text.utf8.count <= 500 else {
            throw APIError(
                .validation, "A cron line has five fields: minute, hour, day, month and weekday, as in 0 7 * * 1-5.")
        }
        var values: [[Int]] = []
        for (part, field) in zip(parts, Self.fields) { values.append(try Self.values(of: part, in: field)) }
        (self.values, isOpen) = (values, parts.map { $0.hasPrefix("*") })
    }

    /// Nil if the line names no day that exists.
    package func next(after date: Date, in zone: TimeZone) -> Date? {
        let start = Int(date.timeIntervalSince1970.rounded(.down))
        let offset = { (time: Int) in zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(time))) }
        let today = (start + offset(start)) / 86400
        // A skipped time late on the day before may have moved into today.
        for day in today - 1..<today + Self.searchedDays where includes(day: day) {
            let (before, after) = (offset((day - 1) * 86400), offset((day + 2) * 86400))
            let times = values[1].flatMap { hour in values[0].map { day * 86400 + hour * 3600 + $0 * 60 } }
            let moments = times.flatMap { local -> [Int] in
                guard before != after else { return [local - before] }
                let real = [before, after].filter { offset(local - $0) == $0 }.map { local - $0 }
                return isOpen[1] ? real : [real.min() ?? local - before]
            }
            if let next = moments.filter({ $0 > start }).min() { return Date(timeIntervalSince1970: Double(next)) }
        }
        return nil
    }

    package func times(after date: Date, in zone: TimeZone, count: Int) -> [Date] {
        Array(sequence(first: date) { next(after: $0, in: zone) }.dropFirst().prefix(count))
    }

    /// If both kinds of day are restricted, either is enough, as in every cron.
    private func includes(day: Int) -> Bool {
        let date = Moment(Date(timeIntervalSince1970: Double(day * 86400)), in: .gmt)
        let isDate = values[2].contains(date.day)
        let isWeekday = values[4].contains { $0 % 7 == date.weekday }
        return values[3].contains(date.month) && (isOpen[2] || isOpen[4] ? isDate && isWeekday : isDate || isWeekday)
    }

    private static func values(of text: Substring, in field: Field) throws(APIError) -> [Int] {
        let number = { (word: Substring) in
            Int(word) ?? field.words.firstIndex(of: String(word)).map { $0 + field.range.lowerBound }
        }
        var values: Set<Int> = []
        for item in text.split(separator: ",", omittingEmptySubsequences: false) {
            guard let match = item.wholeMatch(of: /(?:\*|(\w+)(?:-(\w+))?)(?:\/(\d{1,2}))?/),
                let first = match.1.map(number) ?? field.range.lowerBound,
                var last = match.2.map(number) ?? (match.1 == nil || match.3 != nil ? field.range.upperBound : first),
                let step = match.3.map({ Int($0) }) ?? 1
            else { throw mistake(in: item, of: field) }
            // Sunday is both 0 and 7, so that `fri-sun` is a range.
            if field.range.upperBound == 7, last == 0, first > 0 { last = 7 }
            guard step > 0, first <= last, field.range.contains(first), field.range.contains(last) else {
                throw mistake(in: item, of: field)
            }
            values.formUnion(stride(from: first, through: last, by: step))
        }
        return values.sorted()
    }

    private static func mistake(in item: Substring, of field: Field) -> APIError {
        let range = "\(field.range.lowerBound) to \(field.range.upperBound)"
        return APIError(
            .validation,
            "In the cron line, “\(item.prefix(30))” is not a valid \(field.name). Use \(range), a range, a list or *.")
    }
}
