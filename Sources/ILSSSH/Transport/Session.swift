import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// Work that a session's thread returns to whenever anything has happened.
protocol Job: AnyObject {
    /// Does what can be done without waiting, and says whether the job is finished.
    func advance() -> Bool
    /// Called when the connection has ended. Every libssh2 pointer is invalid by then.
    func abort(_ error: SSHError)
    /// Another descriptor to poll, in addition to the connection's socket.
    var watch: pollfd? { get }
    var deadline: ContinuousClock.Instant? { get }
}

extension Job {
    var watch: pollfd? { nil }
    var deadline: ContinuousClock.Instant? { nil }
}

/// A libssh2 session and the one thread that may touch it, which sleeps in `poll` while there is nothing to do.
/// Other threads use only `post`, `perform`, `close` and `ending`.
final class Session: @unchecked Sendable {
    typealias Context = UnsafeMutablePointer<UnsafeMutableRawPointer?>?

    enum Ending {
        case closed
        case broken(SSHError)

        var error: SSHError {
            if case .broken(let error) = self { error } else { .disconnected("The connection is closed.") }
        }
    }

    static let lost = SSHError.disconnected("The connection to the host was lost.")
    private static let isLibraryReady = libssh2_init(0) == 0

    let library: OpaquePointer
    let timeout: Duration
    let wire = Wire()
    /// libssh2 keeps the state of opening a channel in the session, so only this job may be doing that.
    var opener: ObjectIdentifier?
    /// The channel request that waits for the host's reply.
    var requester: ObjectIdentifier?
    /// Who answers keyboard-interactive prompts.
    var prompter: Prompter?
    /// Set by a job that has more to do at once.
    var isBusy = false
    private var jobs: [any Job] = []

    private let lock = NSLock()
    private var mail: [() -> Void] = []
    private var knownEnding: Ending?
    private var bell: [Int32] = [-1, -1]

    init(timeout: Duration) throws(SSHError) {
        guard Self.isLibraryReady, let library = libssh2_session_init_ex(nil, nil, nil, nil) else {
            throw .failed("The SSH library could not be started.")
        }
        guard pipe(&bell) == 0 else {
            libssh2_session_free(library)
            throw .failed("Too many files are open to start another connection.")
        }
        self.library = library
        self.timeout = timeout
        bell.forEach(Socket.makeNonBlocking)
        libssh2_session_abstract(library).pointee = Unmanaged.passUnretained(self).toOpaque()
        libssh2_session_set_blocking(library, 0)
        Wire.install(in: library)
        // On Linux, naming a thread does nothing until `start` has returned.
        let started = DispatchSemaphore(value: 0)
        defer { started.signal() }
        let thread = Thread {
            started.wait()
            self.run()
        }
        thread.qualityOfService = .userInitiated
        thread.start()
    }

    static func from(_ context: Context) -> Session {
        guard let pointer = context?.pointee else { preconditionFailure("libssh2 called back without its session.") }
        return Unmanaged.fromOpaque(pointer).takeUnretainedValue()
    }

    var ending: Ending? { lock.withLock { knownEnding } }

    /// Runs on the session's thread, in the order of the calls. False if the connection has ended.
    @discardableResult
    func post(_ work: @escaping @Sendable () -> Void) -> Bool {
        lock.withLock {
            guard knownEnding == nil else { return false }
            mail.append(work)
            if mail.count == 1 { ring() }
            return true
        }
    }

    /// Closes the connection. If it is called more than once, the first `ending` is kept.
    func close(_ ending: Ending = .closed) {
        lock.withLock {
            guard knownEnding == nil else { return }
            knownEnding = ending
            ring()
        }
    }

    func add(_ job: any Job) {
        jobs.append(job)
        isBusy = true
    }

    /// A call's result, or nil if it must be repeated later. A fault of the transport ends the connection.
    func check(_ result: some BinaryInteger, _ failure: String) throws(SSHError) -> Int? {
        if result >= 0 { return Int(result) }
        if result == LIBSSH2_ERROR_EAGAIN { return nil }
        guard isFatal(Int32(result)) else { throw .failed(failure) }
        close(.broken(Self.lost))
        throw Self.lost
    }

    func isFatal(_ code: Int32) -> Bool {
        wire.isCut
            || [
                LIBSSH2_ERROR_SOCKET_SEND, LIBSSH2_ERROR_SOCKET_RECV, LIBSSH2_ERROR_SOCKET_DISCONNECT,
                LIBSSH2_ERROR_DECRYPT, LIBSSH2_ERROR_INVALID_MAC, LIBSSH2_ERROR_KEX_FAILURE,
                LIBSSH2_ERROR_KEY_EXCHANGE_FAILURE, LIBSSH2_ERROR_OUT_OF_BOUNDARY,
            ].contains(code)
    }

    private func ring() {
        var byte: UInt8 = 0
        _ = write(bell[1], &byte, 1)
    }

    private func run() {
        Thread.current.name = "ssh"
        while ending == nil {
            let activity = wire.activity
            isBusy = false
            advanceJobs()
            // Any call may have read packets meant for an earlier job, so after any traffic all jobs run again.
            sleep(atMost: isBusy || wire.activity != activity ? .zero : timeToNextDeadline)
        }
        tearDown()
    }

    private func advanceJobs() {
        for work in lock.withLock({ exchange(&mail, with: []) }) { work() }
        let current = exchange(&jobs, with: [])
        let unfinished = current.filter { !$0.advance() }
        if unfinished.count < current.count { isBusy = true }
        jobs = unfinished + jobs
        wire.flush()
    }

    private var timeToNextDeadline: Duration? { jobs.compactMap(\.deadline).min().map { $0 - .now } }

    private func sleep(atMost limit: Duration?) {
        var watches = [pollfd(fd: bell[0], events: Int16(POLLIN), revents: 0)] + jobs.compactMap(\.watch)
        // While no job would read from the socket, its being readable must not wake us.
        if let watch = wire.watch, !jobs.isEmpty { watches.append(watch) }
        let milliseconds = limit.map { Int32(min(max($0 / .milliseconds(1), 0), 1e9).rounded(.up)) } ?? -1
        guard poll(&watches, nfds_t(watches.count), milliseconds) > 0, watches[0].revents != 0 else { return }
        var rings: UInt64 = 0
        _ = read(bell[0], &rings, MemoryLayout<UInt64>.size)
    }

    private func tearDown() {
        // Flush what was sent just before `close`, and fail the calls that are still queued.
        advanceJobs()
        if libssh2_userauth_authenticated(library) != 0 {
            libssh2_session_disconnect_ex(library, SSH_DISCONNECT_BY_APPLICATION, "Closed", "")
            wire.flush()
        }
        wire.isCut = true
        for job in exchange(&jobs, with: []) { job.abort(ending?.error ?? Self.lost) }
        libssh2_session_free(library)
        (wire.socket, prompter) = (nil, nil)
        bell.forEach(closeDescriptor)
    }
}

private func closeDescriptor(_ descriptor: Int32) { close(descriptor) }

private func exchange<Value>(_ value: inout Value, with new: Value) -> Value {
    defer { value = new }
    return value
}
