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
