/// A program that reads what it is written, and reports what it prints.
package protocol RunningProgram: Sendable {
    var pid: Int32 { get }
    var events: AsyncStream<ChildProcess.Event> { get }
    /// Writes in the background, in order. `bytes` is evaluated in the background too, so it may block.
    func write(_ bytes: @autoclosure @escaping @Sendable () -> [UInt8])
    /// Returns when the program and its descendants are gone.
    func stop() async
}
