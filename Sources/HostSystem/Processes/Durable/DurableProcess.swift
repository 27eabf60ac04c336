import CHostSystem
import Foundation

/// A running program that outlives this process, so that a later one can attach to it and read on.
///
/// Its input is a named pipe, and a recorder appends its output to a file. Like a `ChildProcess`, it takes its
/// descendants with it when it ends.
package final class DurableProcess: RunningProgram, @unchecked Sendable {
    /// What a later process needs in order to attach.
    package struct Handle: Codable, Equatable, Sendable {
        let pid: Int32
        /// Nil for a program that had already exited when it was first looked at.
        package let leader: ProcessIdentity?
        let recorder: ProcessIdentity?
        /// A `NAME=VALUE` that the program's children have in their environment.
        let mark: String
        package var family: [ProcessIdentity] = []

        /// Ends the processes without attaching to them. Blocks the calling thread.
        package func end() { ProcessIdentity.end([leader, recorder].compactMap(\.self) + family, grace: .seconds(2)) }
    }

    private static let damage = "was stopped, since its output file is damaged"

    /// It ends without `exited` after `detach`.
    package let events: AsyncStream<ChildProcess.Event>
    package let handle: Handle
    private let continuation: AsyncStream<ChildProcess.Event>.Continuation
    private let folder: DurableFolder
    private let isOwnChild: Bool
    private let input: DurableInput?
    /// The server's end of the lifeline, and what was last written to it.
    private let lifeline = Locked<(descriptor: Int32?, isWorking: Bool?)>((nil, nil))

    /// Guards everything below.
    private let queue = DispatchQueue(label: "durable")
    private var output: GrowingFile?
    private var timer: (any DispatchSourceTimer)?
    private var family: ProcessFamily
    private var cause: String?
    private var wasRecorderGone = false
    private var exitWaiters: [CheckedContinuation<Void, Never>] = []
    private var isClosed = false

    /// Replaces whatever is in the folder. The program passes its own pid to its children in `pidVariable`. Left
    /// working with nobody attached, it is ended after `patience`.
    package static func start(
        _ command: Command, in path: String, pidVariable: String, patience: Duration = .seconds(86400)
    ) async throws -> DurableProcess {
        try await offload {
            let folder = DurableFolder(path: path)
            let (pid, recorder, lifeline, input) = try folder.spawn(command, patience: patience)
            defer { Foundation.close(input) }
            let handle = Handle(
                pid: pid, leader: ProcessIdentity(pid: pid), recorder: ProcessIdentity(pid: recorder),
                mark: "\(pidVariable)=\(pid)")
            let process = DurableProcess(handle, in: folder, from: 0, lifeline: lifeline, isOwnChild: true)
            Thread.detachNewThread { _ = host_reap(recorder) }
            Thread.detachNewThread {
                host_wait_for_exit(pid)
                process.queue.async { process.finish() }
            }
            return process
        }
    }

    /// Reads on from an offset of the output. If the program is gone, the rest of its output is followed by `exited`.
    /// If its files are damaged, it is ended.
    package static func attach(to handle: Handle, in path: String, from offset: Int) async -> DurableProcess {
        await offload {
            let folder = DurableFolder(path: path)
            return DurableProcess(
                handle, in: folder, from: offset, lifeline: try? folder.openLifeline(), isOwnChild: false)
        }
    }

    package static func outputSize(in path: String) async -> Int {
        await offload { Files.info(DurableFolder(path: path).output)?.size ?? 0 }
    }

    private init(_ handle: Handle, in folder: DurableFolder, from offset: Int, lifeline: Int32?, isOwnChild: Bool) {
        Signals.ignoreBrokenPipes()
        (self.handle, self.folder, self.isOwnChild) = (handle, folder, isOwnChild)
        (events, continuation) = AsyncStream.makeStream()
        family = ProcessFamily(members: handle.family)
        input = try? DurableInput(pipe: folder.input, longLinePath: folder.longLine, copier: folder.shell("exec cat"))
        self.lifeline.withLock { $0.descriptor = lifeline }
        queue.async {
            self.output = try? GrowingFile(folder.output, from: offset, on: self.queue) { self.readOutput() }
            self.readOutput()
            let isReachable = self.input != nil && lifeline != nil && self.output != nil
            if !isReachable, self.isRunning { self.end(because: Self.damage) }
            self.timer = DispatchSource.makeTimerSource(queue: self.queue)
            self.timer?.schedule(deadline: .now(), repeating: 0.5, leeway: .milliseconds(100))
            self.timer?.setEventHandler { self.check() }
            self.timer?.activate()
        }
    }

    package var pid: Int32 { handle.pid }

    /// A line arrives whole or not at all. If it cannot be delivered, the program is ended.
    package func write(_ bytes: @autoclosure @escaping @Sendable () -> [UInt8]) {
        input?.write(bytes) { error in
            self.queue.async { self.end(because: "was stopped, since it could not be given its input. \(error)") }
        }
    }

    /// Only a program that is working lives on when this process is gone. It takes effect at once, and does not block.
    package func note(isWorking: Bool) {
        lifeline.withLock { lifeline in
            guard let descriptor = lifeline.descriptor, lifeline.isWorking != isWorking else { return }
            lifeline.isWorking = isWorking
            Descriptor.write(Array((isWorking ? "working\n" : "idle\n").utf8), to: descriptor)
        }
    }

    /// Frees the disk space of output that will never be read again.
    package func discardOutput(before offset: Int) { queue.async { self.output?.freeSpace(before: offset) } }

    /// Ends the program because its output makes no sense.
    package func abandon() { queue.async { if self.isRunning { self.end(because: Self.damage) } } }

    package func stop() async {
        await withCheckedContinuation { waiter in
            queue.async {
                guard !self.isClosed else { return waiter.resume() }
                self.exitWaiters.append(waiter)
                self.end(because: nil)
            }
        }
    }

    /// Stops following the program, and leaves it running.
    package func detach() async {
        await offload { [self] in
            input?.flush()
            queue.sync { close() }
        }
    }

    private var isRunning: Bool { handle.leader?.isRunning == true }

    private func readOutput() { output?.read { continuation.yield(.output($0)) } }

    private func check() {
        // The exit of this process's own child is noticed at once, by the thread that waits for it.
        guard isRunning else { return isOwnChild ? () : finish() }
        noteFamily()
        if output?.isTruncated == true { end(because: Self.damage) }
        // On two checks in a row, since a program that is exiting closes its output a moment early.
        let isRecorderGone = handle.recorder?.isRunning != true
        if isRecorderGone, wasRecorderGone {
            end(because: folder.isDiskFull ? Self.fullDisk : "was stopped, since its output could not be recorded")
        }
        wasRecorderGone = isRecorderGone
    }

    private func noteFamily() {
        if family.refresh(from: handle.leader) { continuation.yield(.familyChanged(family.members)) }
    }

    private func end(because cause: String?) {
        guard !isClosed, !family.isStopping else { return }
        noteFamily()
        (self.cause, family.isStopping) = (cause, true)
        handle.leader?.signal(SIGTERM)
        queue.asyncAfter(deadline: .now() + 2) { self.handle.leader?.signal(SIGKILL) }
        if !isOwnChild { timer?.schedule(deadline: .now(), repeating: 0.01) }
    }

    private func finish() {
        guard !isClosed else { return }
        family.end()
        // Safe only before reaping: until then no other process can have this group id.
        if isOwnChild { kill(-pid, SIGKILL) }
        let status = isOwnChild ? host_reap(pid) : nil
        if status.map({ $0 < 0 }) ?? !family.isStopping { family.endNewest(carrying: handle.mark) }
        // The recorder ends by itself once it has copied the last of the output.
        for _ in 0..<1000 where handle.recorder?.isRunning == true { usleep(1000) }
        handle.recorder?.signal(SIGKILL)
        readOutput()
        let exit = ChildProcess.Exit(status: status ?? 0, errors: folder.errorTail, cause: cause ?? likelyCause)
        continuation.yield(.exited(exit))
        close()
    }

    private static let fullDisk = "was stopped, since the server’s disk is full"

    private var likelyCause: String? {
        if folder.isDiskFull { return Self.fullDisk }
        if handle.leader?.isFromEarlierBoot == true { return "was ended by a restart of the machine" }
        // Only its parent learns a program's exit status.
        return isOwnChild ? nil : "exited"
    }

    private func close() {
        isClosed = true
        timer.take()?.cancel()
        output.take()?.close()
        input?.close()
        if let descriptor = lifeline.withLock({ $0.descriptor.take() }) { Foundation.close(descriptor) }
        continuation.finish()
        for waiter in exitWaiters { waiter.resume() }
        exitWaiters = []
    }
}
