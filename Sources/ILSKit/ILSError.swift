import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Why a call failed. `errorDescription` is a sentence for a person.
///
/// No case will be added. New kinds of refusal are new values of `ErrorCode`.
public enum ILSError: Error, Equatable, Sendable {
    /// The server answered with an error.
    case refused(APIError)
    /// No answer came, or the connection broke. The value is a sentence for a person.
    case unreachable(String)
    /// Something answered that does not speak this API, such as a proxy.
    case unexpectedReply(status: Int)

    static let connectionLost = ILSError.unreachable("The connection to the server was lost.")

    package static let keyChanged = ILSError.unreachable(
        "The server’s key is not the one that was pinned, so nothing was sent. Someone else may be answering at this "
            + "address. If you gave ILS a new certificate yourself, pair again.")

    /// The server's error code, or nil unless this is `refused`.
    public var code: ErrorCode? { if case .refused(let error) = self { error.code } else { nil } }

    /// Whether the same call may work a moment later: true for `unreachable`, for `SERVICE_UNAVAILABLE`, and for an
    /// unexpected reply with a 5xx status.
    public var isTemporary: Bool {
        switch self {
        case .refused(let error): error.code == .unavailable
        case .unreachable: self != .keyChanged
        case .unexpectedReply(let status): status >= 500
        }
    }

    init(transportError error: any Error) {
        self =
            switch (error as? URLError)?.code {
            case .timedOut: .unreachable("The server did not answer in time.")
            case .notConnectedToInternet:
                .unreachable("This device is offline, or this app may not use the local network.")
            case .cannotFindHost, .dnsLookupFailed: .unreachable("No server was found at this address.")
            case .appTransportSecurityRequiresSecureConnection:
                .unreachable("This address needs https. Plain HTTP works only with a local or Tailscale address.")
            case .serverCertificateUntrusted, .serverCertificateHasUnknownRoot, .secureConnectionFailed:
                .unreachable(
                    "A secure connection could not be made. Check the server's certificate. For ILS’s own, scan or paste the whole pairing link."
                )
            default: .unreachable("The server cannot be reached. Check that ILS is running and the address is right.")
            }
    }

    init(failedResponse response: HTTPURLResponse, body: Data) {
        guard var error = try? WireFormat.decoder.decode(APIError.self, from: body) else {
            self = .unexpectedReply(status: response.statusCode)
            return
        }
        error.retryAfter = response.value(forHTTPHeaderField: "Retry-After").flatMap { Int($0) }
        self = .refused(error)
    }
}

extension ILSError: LocalizedError {
    public var errorDescription: String? {
        switch self {
        case .refused(let error): error.reason
        case .unreachable(let reason): reason
        case .unexpectedReply(let status) where status >= 500: "Something between here and ILS is not working."
        case .unexpectedReply: "This address answers, but not like an ILS server."
        }
    }
}
