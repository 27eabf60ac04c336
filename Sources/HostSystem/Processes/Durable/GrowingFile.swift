import CHostSystem
import Foundation

/// Follows a file that another process appends to. Use it only on the queue that it is given.
final class GrowingFile {
    private let path: String
    private let file: Int32
    private var position: Int
    private var watch: (descriptor: Int32, watch: DescriptorWatch)?
    /// Takes the watch's place once the user has run out of inotify instances.
    private var timer: (any DispatchSourceTimer)?

    init(_ path: String, from offset: Int, on queue: DispatchQueue, onGrowth: @escaping @Sendable () -> Void) throws {
        (self.path, position) = (path, offset)
        file = open(path, O_RDWR | O_CLOEXEC)
        guard file >= 0 else { throw SystemError("read \(path)") }
        let descriptor = host_watch_growth(file, path)
        if descriptor >= 0 {
            watch = (descriptor, DescriptorWatch(descriptor, queue: queue, handler: onGrowth))
        } else {
            timer = DispatchSource.makeTimerSource(queue: queue)
            timer?.schedule(deadline: .now(), repeating: 0.02)
            timer?.setEventHandler(handler: onGrowth)
            timer?.activate()
        }
    }

    /// Whether something has cut the file off before the place that was reached.
    var isTruncated: Bool { lseek(file, 0, SEEK_END) < position }

    /// Reads all that is new, and has `onGrowth` called when there is more.
    func read(_ receive: ([UInt8]) -> Void) {
        if let watch { host_clear_growth(watch.descriptor) }
        let size = Int(lseek(file, 0, SEEK_END))
        while position < size,
            let bytes = try? Descriptor.read(file, at: position, count: min(size - position, 1 << 16), path: path),
            !bytes.isEmpty
        {
            position += bytes.count
            receive(bytes)
        }
        watch?.watch.wait()
    }

    /// Frees whole blocks only, which is all that macOS allows.
    func freeSpace(before offset: Int) { host_free_start(file, Int64(offset - offset % 65536)) }

    func close() {
        timer?.cancel()
        Foundation.close(file)
        guard let (descriptor, watch) = watch else { return }
        watch.cancel()
        // Linux takes tens of milliseconds to close an inotify instance.
        DispatchQueue(label: "blocking").async { Foundation.close(descriptor) }
    }
}
