import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Performs requests and streams each response as it arrives. It uses a delegate because Linux has no `bytes(for:)`.
final class Transport: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    enum Part: Sendable {
        case head(HTTPURLResponse)
        case body(Data)
    }

    typealias Parts = AsyncThrowingStream<Part, any Error>

    /// Shared by all clients: it holds no credentials, and a `URLSession` with a delegate is never freed by itself.
    static let shared = Transport()

    /// Called with each request that a task and its children make, so that tests can record them.
    @TaskLocal static var witness: (@Sendable (URLRequest) -> Void)?

    private let lock = NSLock()
    private var running: [Int: Parts.Continuation] = [:]
    private var session: URLSession?

    private override init() {
        super.init()
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpShouldSetCookies = false
        configuration.urlCache = nil
        // With the default of six, open streams would make every other request wait.
        configuration.httpMaximumConnectionsPerHost = 64
        session = URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
    }

    /// Starts a request. Ending the iteration early cancels it.
    func perform(_ request: URLRequest) -> Parts {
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
}
