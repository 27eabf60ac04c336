import Foundation

extension ProcessIdentity {
    /// When its terminal was last typed in, which is also how `w` tells idle time. Linux rounds it by up to 8 s.
    /// Nil for a process without a terminal.
    package var lastInput: Date? {
        var status = stat()
        guard isRunning, let terminal, stat(terminal, &status) == 0, status.st_mode & S_IFMT == S_IFCHR else {
            return nil
        }
        #if os(Linux)
            return Date(timeIntervalSince1970: Double(status.st_atim.tv_sec))
        #else
            return Date(timeIntervalSince1970: Double(status.st_atimespec.tv_sec))
        #endif
    }

    /// Its arguments, with a null character between each two. On macOS, its environment follows them.
    package var commandLine: String {
        #if os(Linux)
            return (try? Files.text(of: "/proc/\(pid)/cmdline")) ?? ""
        #else
            var (name, size) = ([CTL_KERN, KERN_PROCARGS2, pid], 0)
            guard sysctl(&name, 3, nil, &size, nil, 0) == 0 else { return "" }
            var bytes = [UInt8](repeating: 0, count: size)
            return sysctl(&name, 3, &bytes, &size, nil, 0) == 0
                ? String(decoding: bytes.prefix(size), as: UTF8.self) : ""
        #endif
    }

    #if os(Linux)
        /// The terminal on standard output, since standard input may be a pipe that carried the first prompt.
        private var terminal: String? { "/proc/\(pid)/fd/1" }
    #else
        private var terminal: String? {
            var (name, info, size) = (
                [CTL_KERN, KERN_PROC, KERN_PROC_PID, pid], kinfo_proc(), MemoryLayout<kinfo_proc>.size
            )
            guard sysctl(&name, 4, &info, &size, nil, 0) == 0, info.kp_eproc.e_tdev != -1 else { return nil }
            return devname(info.kp_eproc.e_tdev, S_IFCHR).map { "/dev/" + String(cString: $0) }
        }
    #endif
}
