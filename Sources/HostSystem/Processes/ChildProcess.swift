import CHostSystem
import Foundation

/// A running program whose descendants are terminated when it ends.
///
/// Foundation's `Process` will not do: its children inherit blocked signals and cannot be ended as a tree.
package final class ChildProcess: RunningProgram, @unchecked Sendable {
    package enum Event: Sendable {
        case output([UInt8])
        /// The process and its descendants, so that they can be cleaned up if the server crashes.
        case familyChanged([ProcessIdentity])
        /// Always last, after all output and after the descendants have been ended.
        case exited(Exit)
    }

    package struct Exit: Sendable {
        /// The exit status, or minus the signal that killed it.
        package let status: Int32
        /// The end of what it wrote to standard error.
        package let errors: String
        /// What happened, where the status does not tell: the end of a sentence that starts with the program's name.
        var cause: String?
    }

    package let pid: Int32
    package let events: AsyncStream<Event>

    private let continuation: AsyncStream<Event>.Continuation
    private let leavesDescendants: Bool
    /// Writes block while the child is not reading, so they have a queue to themselves. It guards `input`.
    private let inputQueue = DispatchQueue(label: "child.input")
    private var input: Int32?
    /// Guards everything below.
    private let queue = DispatchQueue(label: "child")
    private var readers: [Int32: DescriptorWatch] = [:]
    private var familyTimer: (any DispatchSourceTimer)?
    private var family = ProcessFamily()
    private var errorTail: [UInt8] = []
    private var exitWaiters: [CheckedContinuation<Void, Never>] = []
    private var hasExited = false

    package static func start(_ command: Command) async throws -> ChildProcess {
        try await offload { ChildProcess(try command.spawn(), of: command) }
    }

    private init(_ spawned: Command.Spawned, of command: Command) {
        Signals.ignoreBrokenPipes()
        pid = spawned.pid
        leavesDescendants = command.leavesDescendants
        input = spawned.input
        (events, continuation) = AsyncStream.makeStream(
            bufferingPolicy: command.dropsUnreadOutput ? .bufferingNewest(64) : .unbounded)
        queue.async {
            self.watch(spawned.output, of: spawned)
            self.watch(spawned.errors, of: spawned)
            if !command.leavesDescendants { self.watchFamily() }
        }
        Thread.detachNewThread {
            host_wait_for_exit(spawned.pid)
            self.queue.async { self.finish(spawned) }
        }
    }

    /// Writes in the background, in order. If the child is gone the bytes are dropped, and only its exit is reported.
    /// `bytes` is evaluated in the background too, so it may block.
    package func write(_ bytes: @autoclosure @escaping @Sendable () -> [UInt8]) {
        inputQueue.async { if let input = self.input { Descriptor.write(bytes(), to: input) } }
    }

    package func closeInput() {
        inputQueue.async { if let input = self.input.take() { close(input) } }
    }

    package func stop() async { await stop(grace: .seconds(2)) }

    /// Asks it to end, forces it after `grace`, and returns when it and its descendants are gone.
    package func stop(grace: DispatchTimeInterval) async {
        await withCheckedContinuation { waiter in
            queue.async {
                guard !self.hasExited else { return waiter.resume() }
                self.exitWaiters.append(waiter)
                if self.familyTimer != nil { self.noteFamily() }
                self.family.isStopping = true
                kill(-self.pid, SIGTERM)
                self.queue.asyncAfter(deadline: .now() + grace) { if !self.hasExited { kill(-self.pid, SIGKILL) } }
            }
        }
    }

    private func watch(_ pipe: Int32, of spawned: Command.Spawned) {
        Descriptor.setBlocking(false, pipe)
        readers[pipe] = DescriptorWatch(pipe, queue: queue) { self.drain(pipe, of: spawned) }
        readers[pipe]?.wait()
    }

    private func stopReading(_ pipe: Int32) {
        readers.removeValue(forKey: pipe)?.cancel()
        close(pipe)
    }

    /// Reads a pipe's capacity at most, so that a child that never stops writing cannot keep the queue to itself.
    private func drain(_ pipe: Int32, of spawned: Command.Spawned) {
        defer { readers[pipe]?.wait() }
        for _ in 0..<16 where readers[pipe] != nil {
            switch Descriptor.read(pipe) {
            case .bytes(let bytes) where pipe == spawned.output: continuation.yield(.output(bytes))
            case .bytes(let bytes): errorTail = (errorTail + bytes).suffix(2000)
            case .notYet: return
            case .end, .failed: stopReading(pipe)
            }
        }
    }

    private func watchFamily() {
        noteFamily()
        familyTimer = DispatchSource.makeTimerSource(queue: queue)
        familyTimer?.schedule(deadline: .now() + 0.5, repeating: 0.5, leeway: .milliseconds(100))
        familyTimer?.setEventHandler { self.noteFamily() }
        familyTimer?.activate()
    }

    private func noteFamily() {
        if family.refresh(from: ProcessIdentity(pid: pid)) { continuation.yield(.familyChanged(family.members)) }
    }

    private func finish(_ spawned: Command.Spawned) {
        hasExited = true
        familyTimer.take()?.cancel()
        drain(spawned.output, of: spawned)
        drain(spawned.errors, of: spawned)
        for pipe in readers.keys { stopReading(pipe) }
        closeInput()
        family.end()
        // Safe only before reaping: until then no other process can have this group id.
        if !leavesDescendants || family.isStopping { kill(-pid, SIGKILL) }
        let exit = Exit(status: host_reap(pid), errors: String(decoding: errorTail, as: UTF8.self))
        continuation.yield(.exited(exit))
        continuation.finish()
        for waiter in exitWaiters { waiter.resume() }
        exitWaiters = []
    }
}

extension ChildProcess.Exit {
    /// The end of a sentence that starts with the program's name.
    package var summary: String {
        let ending = cause ?? (status < 0 ? "was ended by signal \(-status)" : "exited with status \(status)")
        let said = errors.trimmingCharacters(in: .whitespacesAndNewlines)
        return said.isEmpty ? "\(ending)." : "\(ending): \(said.suffix(500))"
    }
}
