import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// The first value that is not nil. The limit only keeps a failing test from hanging.
@discardableResult
func eventually<Value>(
    at location: SourceLocation = #_sourceLocation, _ find: () async throws -> Value?
) async throws -> Value {
    var found: Value?
    var lastError: (any Error)?
    let start = ContinuousClock.now
    repeat {
        do { (found, lastError) = (try await find(), nil) } catch { lastError = error }
        if found != nil { break }
        // The pauses grow, since each try takes processor time from what is waited for.
        try await Task.sleep(for: min(.milliseconds(10) + start.duration(to: .now) / 4, .milliseconds(100)))
    } while start.duration(to: .now) < .seconds(20)
    let cause = lastError.map { " The last try threw: \($0)" } ?? ""
    return try #require(found, "It did not happen in time.\(cause)", sourceLocation: location)
}

func expectGone(_ pid: Int32, at location: SourceLocation = #_sourceLocation) async throws {
    try await eventually(at: location) { ProcessIdentity(pid: pid) == nil ? true : nil }
}

/// The server's refusal of a call.
func refusal(
    at location: SourceLocation = #_sourceLocation, of call: () async throws -> some Any
) async throws -> APIError {
    do {
        _ = try await call()
    } catch ILSError.refused(let error) {
        return error
    }
    return try #require(nil, "The call was not refused.", sourceLocation: location)
}
