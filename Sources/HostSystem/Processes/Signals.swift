import Foundation

package enum Signals {
    /// Makes a write to a closed pipe or socket an error instead of the end of this process.
    package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

    /// The signals that ask to quit: Ctrl-C, `kill`, and the terminal closing (unless under `nohup`). They no longer end
    /// the process.
    package static func quitRequests() -> AsyncStream<Int32> {
        let (stream, continuation) = AsyncStream<Int32>.makeStream()
        let isUnderNohup = unsafeBitCast(signal(SIGHUP, SIG_IGN), to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
        let sources = ([SIGINT, SIGTERM] + (isUnderNohup ? [] : [SIGHUP])).map { number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            source.setEventHandler { continuation.yield(number) }
            source.activate()
            return source
        }
        kept.withLock { $0 += sources }
        return stream
    }

    private static let kept = Locked<[any DispatchSourceSignal]>([])
}
