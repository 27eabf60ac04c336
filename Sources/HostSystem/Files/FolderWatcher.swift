import Foundation

#if os(Linux)
    /// Reports paths that were created, changed or removed. After an overflow it reports the root.
    package final class FolderWatcher: @unchecked Sendable {
        private let root: String
        private let report: @Sendable ([String]) -> Void
        private let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
        /// Nil once cancelled.
        private let folders = Locked<[Int32: String]?>([:])
        private var watch: DescriptorWatch?

        private static let events = UInt32(
            IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF)

        /// Nil if the system refuses. The root must have no link in its path.
        package init?(root: String, report: @escaping @Sendable ([String]) -> Void) {
            (self.root, self.report) = (root, report)
            guard include(root) else {
                close(descriptor)
                return nil
            }
            watch = DescriptorWatch(descriptor, queue: DispatchQueue(label: "watcher")) { self.drain() }
            watch?.wait()
        }

        /// Linux watches one level at a time, so each folder of interest below the root must be named.
        /// False if the system's limit of watches is reached.
        package func include(_ folder: String) -> Bool {
            folders.withLock { folders in
                guard folders != nil else { return false }
                let id = inotify_add_watch(descriptor, folder, Self.events)
                if id >= 0 { folders?[id] = folder }
                return id >= 0 || (errno != ENOSPC && folder != root)
            }
        }

        package func cancel() {
            watch?.cancel()
            folders.withLock { if $0.take() != nil { close(descriptor) } }
        }

        private func drain() {
            let paths: [String] = folders.withLock { folders in
                guard folders != nil, case .bytes(let bytes) = Descriptor.read(descriptor) else { return [] }
                return Self.events(in: bytes).compactMap { event, name in
                    if event.mask & UInt32(IN_IGNORED) != 0 { folders?[event.wd] = nil }
                    return event.wd < 0 ? root : folders?[event.wd].map { name.isEmpty ? $0 : "\($0)/\(name)" }
                }
            }
            if !paths.isEmpty { report(paths) }
            watch?.wait()
        }

        private static func events(in bytes: [UInt8]) -> [(inotify_event, name: String)] {
            var (events, offset) = ([(inotify_event, name: String)](), 0)
            while offset < bytes.count {
                let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
                let start = offset + MemoryLayout<inotify_event>.size
                offset = start + Int(event.len)
                events.append((event, String(decoding: bytes[start..<offset].prefix { $0 != 0 }, as: UTF8.self)))
            }
            return events
        }
    }
#else
    import CoreServices

    /// Reports paths that were created, changed or removed. After an overflow it reports a folder above them.
    package final class FolderWatcher: @unchecked Sendable {
        private let report: @Sendable ([String]) -> Void
        private let queue = DispatchQueue(label: "watcher")
        private var stream: FSEventStreamRef?

        /// Nil if the system refuses. The root must have no link in its path. It lives until it is cancelled.
        package init?(root: String, report: @escaping @Sendable ([String]) -> Void) {
            self.report = report
            var context = FSEventStreamContext(
                version: 0, info: Unmanaged.passRetained(self).toOpaque(), retain: nil, release: nil,
                copyDescription: nil)
            let callback: FSEventStreamCallback = { _, info, count, paths, _, _ in
                guard let info else { return }
                let names = paths.assumingMemoryBound(to: UnsafePointer<CChar>.self)
                Unmanaged<FolderWatcher>.fromOpaque(info).takeUnretainedValue()
                    .report((0..<count).map { String(cString: names[$0]) })
            }
            let flags =
                kFSEventStreamCreateFlagFileEvents | kFSEventStreamCreateFlagNoDefer | kFSEventStreamCreateFlagWatchRoot
            stream = FSEventStreamCreate(
                nil, callback, &context, [root] as CFArray, FSEventStreamEventId(kFSEventStreamEventIdSinceNow), 0.02,
                FSEventStreamCreateFlags(flags))
            guard let stream else { return nil }
            FSEventStreamSetDispatchQueue(stream, queue)
            guard FSEventStreamStart(stream) else { return nil }
        }

        /// macOS watches all that is below the root.
        package func include(_ folder: String) -> Bool { true }

        package func cancel() {
            queue.async {
                guard let stream = self.stream.take() else { return }
                FSEventStreamStop(stream)
                FSEventStreamInvalidate(stream)
                FSEventStreamRelease(stream)
                Unmanaged.passUnretained(self).release()
            }
        }
    }
#endif
