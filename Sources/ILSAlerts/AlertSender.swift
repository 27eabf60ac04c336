import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Delivers alerts to channels, with retries and respect for rate limits.
///
/// It owns the time until which each rate-limited address must wait. There is no lock: deliveries interleave at every
/// request and retry delay, so alerts can arrive out of order. Each attempt checks the rate limit first.
actor AlertSender {
    private static let retryDelays = [Duration.seconds(2), .seconds(15), .seconds(60), .seconds(300)]
    private static let usualHoldSeconds = 60.0

    private let http: HTTPClient
    private let clock: any TimeSource
    private let log: Log
    /// By address: when a rate-limited service accepts the next request.
    private var holds: [String: Date] = [:]

    init(http: HTTPClient, clock: any TimeSource, log: Log) {
        self.http = http
        self.clock = clock
        self.log = log
    }

    /// Returns the problem, if there is one.
    func tryOnce(_ alert: Alert, on channel: any AlertChannel) async -> String? {
        await attempt(alert, on: channel)?.problem
    }

    func deliver(_ alert: Alert, on channel: any AlertChannel, while isWanted: @Sendable () async -> Bool) async {
        var delays = Self.retryDelays[...]
        while await isWanted(), let failure = await attempt(alert, on: channel) {
            log.info("alert.refused", ["kind": alert.kind.rawValue, "problem": failure.problem])
            // An urgent alert keeps retrying: a prompt may wait for hours, and a short outage must not lose its alert.
            let next = delays.popFirst() ?? (alert.isUrgent ? Self.retryDelays.last : nil)
            guard failure.mayPass, let delay = next else { return }
            guard (try? await clock.sleep(for: max(delay, .seconds(hold(on: channel) ?? 0)))) != nil else { return }
        }
    }

    private func hold(on channel: any AlertChannel) -> TimeInterval? {
        holds = holds.filter { $0.value > clock.now }
        return holds[channel.address]?.timeIntervalSince(clock.now)
    }

    private func attempt(_ alert: Alert, on channel: any AlertChannel, isBrief: Bool = false) async -> DeliveryFailure?
    {
        if let seconds = hold(on: channel) { return Self.held(channel, for: seconds) }
        do {
            let post = try await channel.post(for: alert, isBrief: isBrief)
            let reply = try await post.send(to: channel.serviceName, through: http)
            if let failure = try await channel.failure(in: reply) { return failure }
            switch reply.status {
            case 200..<300: return nil
            case 404, 410: return DeliveryFailure(problem: try await channel.noteGone())
            case 413 where !isBrief: return await attempt(alert, on: channel, isBrief: true)
            case 429:
                let seconds = min(reply.secondsToWait(from: clock.now) ?? Self.usualHoldSeconds, 86400)
                holds[channel.address] = clock.now + seconds
                return Self.held(channel, for: seconds)
            case let status:
                // The body can repeat the address, which is a secret.
                let path = HTTPPost.parts(of: channel.address)?.path.split(separator: "/").last.map(String.init)
                let body = path.map { reply.body.replacing($0, with: SecretText.mask) } ?? reply.body
                let reason = body.hasPrefix("<") ? "" : Wording.oneLine(body, limit: 200)
                return DeliveryFailure(
                    problem: "\(channel.serviceName) refused it with status \(status)"
                        + (reason.isEmpty ? "." : ": \(reason)"),
                    mayPass: status >= 500)
            }
        } catch let error as APIError {
            return DeliveryFailure(problem: error.reason, mayPass: error.code == .upstream)
        } catch {
            return DeliveryFailure(problem: "It could not be sent: \(error)")
        }
    }

    private static func held(_ channel: any AlertChannel, for seconds: TimeInterval) -> DeliveryFailure {
        let wait = Wording.count(Int(seconds.rounded(.up)), "second")
        return DeliveryFailure(
            problem: "\(channel.serviceName) has had too many requests, and asks to wait \(wait).", mayPass: true)
    }
}
