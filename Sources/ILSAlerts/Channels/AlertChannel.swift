import ILSCore
import ILSPresentation

/// One place that alerts go to.
protocol AlertChannel: Sendable {
    /// The channel's name, as shown to the user.
    var name: String { get }
    /// The name of the service in error messages.
    var serviceName: String { get }
    /// The destination URL, which is a secret.
    var address: String { get }

    /// Builds the request. With `isBrief`, it leaves out the details.
    func post(for alert: Alert, isBrief: Bool) async throws -> HTTPPost

    /// Called when the service reports that the address does not exist. Returns an explanation for the user.
    func noteGone() async throws -> String
    /// A failure that the reply's status alone does not explain.
    func failure(in reply: HTTPReply) async throws -> DeliveryFailure?
}

extension AlertChannel {
    func failure(in reply: HTTPReply) async throws -> DeliveryFailure? { nil }
}

struct DeliveryFailure {
    let problem: String
    var mayPass = false
}
