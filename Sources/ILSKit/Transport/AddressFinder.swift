import Foundation

/// Says where each request goes, for a server that has several addresses.
package protocol AddressFinder: Sendable {
    /// Returns an address to which it is safe to send the token. Throws `ILSError` or `CancellationError`.
    func address() async throws -> URL
    /// The key that this address must have, if it has ILS's own certificate.
    func pin(for address: URL) async -> String?
    /// Records that a request to this address got no answer from ILS.
    func noteFailure(at address: URL) async
}
