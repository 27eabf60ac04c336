import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif
#if canImport(Security)
    import CryptoKit
    import Security
#endif

/// Performs requests and streams each response as it arrives. It uses a delegate because Linux has no `bytes(for:)`.
final class Transport: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    enum Part: Sendable {
        case head(HTTPURLResponse)
        case body(Data)
    }

    typealias Parts = AsyncThrowingStream<Part, any Error>

    /// By pin. Clients share them, since they hold no credentials and a `URLSession` with a delegate is never freed by
    /// itself. Each pin has its own, since a key is checked once for each connection, and a session reuses those.
    nonisolated(unsafe) private static var all: [String?: Transport] = [:]
    private static let allLock = NSLock()

    /// Called with each request that a task and its children make, so that tests can record them.
    @TaskLocal static var witness: (@Sendable (URLRequest) -> Void)?

    /// Foundation on Linux does not show a server's key, so tests stand in for the system there. This checks the pin,
    /// and returns the request to make.
    @TaskLocal static var pinChecker: (@Sendable (URLRequest, _ pin: String) async throws -> URLRequest)?

    private let lock = NSLock()
    private let pin: String?
    private var running: [Int: Parts.Continuation] = [:]
    private var session: URLSession?

    private init(pin: String?) {
        self.pin = pin
        super.init()
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpShouldSetCookies = false
        configuration.urlCache = nil
        // With the default of six, open streams would make every other request wait.
        configuration.httpMaximumConnectionsPerHost = 64
        session = URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
    }

    /// Starts a request. Ending the iteration early cancels it. With a pin, only that key is accepted on Apple's
    /// systems. Elsewhere the system must trust the certificate.
    static func perform(_ request: URLRequest, pin: String?) async throws -> Parts {
        var request = request
        if let pin, let check = pinChecker { request = try await check(request, pin) }
        let transport = allLock.withLock {
            let transport = all[pin] ?? Transport(pin: pin)
            all[pin] = transport
            return transport
        }
        return transport.start(request)
    }

    private func start(_ request: URLRequest) -> Parts {
        Parts { continuation in
            guard let task = session?.dataTask(with: request) else { return continuation.finish() }
            lock.withLock { running[task.taskIdentifier] = continuation }
            continuation.onTermination = { if case .cancelled = $0 { task.cancel() } }
            task.resume()
            Self.witness?(request)
        }
    }

    private func continuation(of task: URLSessionTask) -> Parts.Continuation? {
        lock.withLock { running[task.taskIdentifier] }
    }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        if let response = response as? HTTPURLResponse { continuation(of: dataTask)?.yield(.head(response)) }
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        continuation(of: dataTask)?.yield(.body(data))
    }

    /// The API never redirects, and following one could carry the token to another host.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        completionHandler(nil)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        lock.withLock { running.removeValue(forKey: task.taskIdentifier) }?.finish(throwing: error)
    }

    #if canImport(Security)
        /// The handshake proves that the server holds the key, so the pin replaces every other check of the certificate.
        func urlSession(
            _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
            completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
        ) {
            guard let trust = challenge.protectionSpace.serverTrust,
                let pin
            else { return completionHandler(.performDefaultHandling, nil) }
            guard trust.hasKey(pinnedAs: pin) else {
                continuation(of: task)?.finish(throwing: ILSError.keyChanged)
                return completionHandler(.cancelAuthenticationChallenge, nil)
            }
            completionHandler(.useCredential, URLCredential(trust: trust))
        }
    #endif
}

#if canImport(Security)
    extension SecTrust {
        package func hasKey(pinnedAs pin: String) -> Bool {
            guard let key = SecTrustCopyKey(self), let point = SecKeyCopyExternalRepresentation(key, nil) as Data?,
                let info = try? P256.Signing.PublicKey(x963Representation: point).derRepresentation
            else { return false }
            return Data(SHA256.hash(data: info)).base64EncodedString()
                == pin.replacing("-", with: "+").replacing("_", with: "/") + "="
        }
    }
#endif
