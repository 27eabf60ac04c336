import CHostSystem
import Foundation

/// Identifies a process uniquely. A pid alone is not enough, because the system reuses pids.
package struct ProcessIdentity: Codable, Hashable, Sendable {
    package let pid: Int32
    /// When it started, in the system's own unit.
    let start: String
    /// Linux counts start times from boot, so they repeat after a restart.
    let boot: String

    /// Nil if no such process is running. This blocks briefly, like all members.
    package init?(pid: Int32) {
        guard pid > 0, let start = Self.start(of: pid) else { return nil }
        self.pid = pid
        self.start = start
        self.boot = Self.currentBoot
    }

    package static var current: ProcessIdentity? { ProcessIdentity(pid: getpid()) }

    package var isRunning: Bool { ProcessIdentity(pid: pid) == self }

    /// Whether the machine is known to have restarted since the process began.
    var isFromEarlierBoot: Bool { boot != Self.currentBoot }

    package var children: [ProcessIdentity] { isRunning ? Self.children(of: pid).compactMap(ProcessIdentity.init) : [] }
    package var descendants: [ProcessIdentity] { children.flatMap { [$0] + $0.descendants } }

    /// Terminates the processes, their descendants and the groups that they lead, and kills any that outlast `grace`.
    package static func end(_ processes: [ProcessIdentity], grace: Duration) {
        var remaining = Set(processes + processes.flatMap(\.descendants)).filter(\.isRunning)
        let deadline = ContinuousClock.now + grace
        for process in remaining { process.signal(SIGTERM) }
        while !remaining.isEmpty, ContinuousClock.now < deadline {
            usleep(5000)
            remaining = remaining.filter(\.isRunning)
        }
        for process in remaining { process.signal(SIGKILL) }
    }

    func signal(_ number: Int32) {
        if isRunning { kill(getpgid(pid) == pid ? -pid : pid, number) }
    }
}

#if os(Linux)
    extension ProcessIdentity {
        /// Whether this is the process that wrote a lock file at `notedAt`. `notedStart` is the start time that it
        /// recorded, from field 22 of `/proc/PID/stat`.
        package func matches(notedStart: String?, notedAt: Date?) -> Bool {
            // Ticks repeat after a reboot, and without them the pid may have been reused. In both cases the lock file
            // is older than the process.
            guard notedStart ?? start == start else { return false }
            guard let notedAt, let age else { return notedStart != nil }
            return Date() - age <= notedAt + (notedStart == nil ? 1 : 600)
        }

        /// The processes younger than `limit` that have `NAME=VALUE` in their environment. The environment of an older
        /// process is never read.
        static func carrying(_ variable: String, youngerThan limit: Duration) -> [ProcessIdentity] {
            let all = ProcessStat.allPIDs().compactMap(ProcessIdentity.init)
            // The kernel counts in hundredths of a second, and the list above takes a moment.
            return all.filter { $0.age ?? .infinity < limit / .seconds(1) + 0.2 }.filter {
                $0.carries(oneOf: [variable])
            }
        }

        private var age: TimeInterval? {
            let uptime = (try? Files.text(of: "/proc/uptime"))?.split(separator: " ").first.flatMap { Double($0) }
            guard let uptime, let ticks = Double(start) else { return nil }
            return uptime - ticks / Double(sysconf(Int32(_SC_CLK_TCK)))
        }

        private static let currentBoot = (try? Files.text(of: "/proc/sys/kernel/random/boot_id")) ?? ""

        private static func start(of pid: Int32) -> String? { ProcessStat(pid: pid)?.text(.startTicks) }

        private static func children(of pid: Int32) -> [Int32] {
            let threads = (try? Files.names(in: "/proc/\(pid)/task")) ?? []
            return threads.compactMap { try? Files.text(of: "/proc/\(pid)/task/\($0)/children") }
                .flatMap { $0.split(separator: " ") }.compactMap { Int32($0) }
        }
    }
#else
    extension ProcessIdentity {
        /// Whether this is the process that wrote a lock file at `notedAt`. A process that reuses its pid started
        /// later.
        package func matches(notedStart: String?, notedAt: Date?) -> Bool {
            guard let notedAt, let microseconds = Double(start) else { return false }
            return microseconds / 1e6 <= notedAt.timeIntervalSince1970 + 1
        }

        /// Not implemented on macOS, so there a child in its first half second can outlive a killed parent.
        static func carrying(_ variable: String, youngerThan limit: Duration) -> [ProcessIdentity] { [] }

        private static let currentBoot = ""

        private static func start(of pid: Int32) -> String? {
            var start: UInt64 = 0
            return host_process_start(pid, &start) == 0 ? String(start) : nil
        }

        private static func children(of pid: Int32) -> [Int32] {
            var children = [Int32](repeating: 0, count: 1024)
            let count = host_process_children(pid, &children, 1024)
            return Array(children.prefix(Int(count)))
        }
    }
#endif
