import Foundation
import ILSShared
import Testing

@testable import ILSPresentation

struct CronTests {
    private func times(_ line: String, after start: String, in name: String = "UTC") throws -> [String] {
        let (date, zone) = (try #require(WireFormat.date(from: start + ":00Z")), try #require(TimeZone(named: name)))
        return try Cron(line).times(after: date, in: zone, count: 3).map { String(WireFormat.text(of: $0).prefix(16)) }
    }

    @Test(arguments: [
        ("0 7 * * mon-fri", "2027-01-01T07:00", "UTC", ["2027-01-04T07:00", "2027-01-05T07:00", "2027-01-06T07:00"]),
        ("0 0 13 * 5", "2027-01-07T00:00", "UTC", ["2027-01-08T00:00", "2027-01-13T00:00", "2027-01-15T00:00"]),
        ("0 0 29 feb *", "2093-01-01T00:00", "UTC", ["2096-02-29T00:00", "2104-02-29T00:00", "2108-02-29T00:00"]),
        (
            " 5/20\t9 * * SAT-SUN\n", "2027-01-01T00:00", "UTC",
            ["2027-01-02T09:05", "2027-01-02T09:25", "2027-01-02T09:45"]
        ),
        // A time that is skipped, one that is repeated, and an open hour that passes twice.
        (
            "30 2 * * *", "2027-03-27T00:00", "Europe/Paris",
            ["2027-03-27T01:30", "2027-03-28T01:30", "2027-03-29T00:30"]
        ),
        (
            "30 2 * * *", "2027-10-30T00:00", "Europe/Paris",
            ["2027-10-30T00:30", "2027-10-31T00:30", "2027-11-01T01:30"]
        ),
        ("@hourly", "2027-10-30T23:30", "Europe/Paris", ["2027-10-31T00:00", "2027-10-31T01:00", "2027-10-31T02:00"]),
    ])
    func theNextRuns(line: String, start: String, zone: String, expected: [String]) throws {
        #expect(try times(line, after: start, in: zone) == expected)
    }

    @Test(arguments: ["America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"])
    func aDailyLineRunsOnceOnEveryDayOfAYear(name: String) throws {
        var random = Seeded(name.count)
        let zone = try #require(TimeZone(named: name))
        for hour in [0, 2, 23] {
            let cron = try Cron("\(Int.random(in: 0..<60, using: &random)) \(hour) * * *")
            let runs = cron.times(after: Date(timeIntervalSince1970: 1_800_000_000), in: zone, count: 370)
            #expect(
                zip(runs, runs.dropFirst()).allSatisfy { (23 * 3600...25 * 3600).contains($1.timeIntervalSince($0)) })
        }
    }

    @Test(arguments: [
        ("0 7 * *", "five fields"), ("60 * * * *", "valid minute"), ("0 24 * * *", "valid hour"),
        ("*/0 * * * *", "valid minute"), ("0 0 5-1 * *", "day of the month"), ("0 0 * foo *", "valid month"),
        ("0 0 * * 1,", "day of the week"), ("0 0 30 2 *", "never comes"), ("٥ * * * *", "valid minute"),
    ])
    func aWrongLineIsRefusedWithItsCause(line: String, cause: String) {
        let request = ScheduleRequest(prompt: "Hi", path: "/", cron: line)
        let refusal = #expect(throws: APIError.self) { try ScheduleRules.check(request, now: Date()) }
        #expect(refusal?.reason.contains(cause) == true)
    }

    @Test(arguments: ["0 7 * * 1-5", "30 23 * * *", "5 0 * * 0", "0 * * * *", "*/5 9 1 * *"])
    func editingAScheduleKeepsItsLineAndItsZone(line: String) throws {
        var schedule = Schedule(id: "", prompt: "Hi")
        (schedule.cron, schedule.timeZone) = (line, "Asia/Tokyo")
        let request = try ScheduleForm(schedule, zone: .gmt).request(in: "/")
        #expect(request.cron == line && request.timeZone == "Asia/Tokyo")
    }
}
