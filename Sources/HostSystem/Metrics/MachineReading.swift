import CHostSystem
import Foundation

/// The system's counters at one moment. A rate is the difference between two samples.
package struct MachineReading: Sendable {
    package let takenAt = ContinuousClock.now
    package let cores = sysconf(Int32(_SC_NPROCESSORS_ONLN))
    package private(set) var ticks = (busy: 0, all: 0)
    package private(set) var memory = (used: 0, total: 0)
    package private(set) var disk = (used: 0, total: 0)
    /// Bytes since the interfaces came up.
    package private(set) var traffic = (received: 0, sent: 0)
    package private(set) var loadAverage = [0.0, 0, 0]

    /// Blocks the calling thread.
    package init(diskHolding path: String) throws {
        try readCounters()
        getloadavg(&loadAverage, 3)
        var volume = statvfs()
        guard statvfs(path, &volume) == 0 else { throw SystemError("measure the disk of \(path)") }
        // As `df` does: what is reserved for root counts neither as used nor as free.
        let used = (Int(volume.f_blocks) - Int(volume.f_bfree)) * Int(volume.f_frsize)
        disk = (used, used + Int(volume.f_bavail) * Int(volume.f_frsize))
    }
}

#if os(Linux)
    extension MachineReading {
        private mutating func readCounters() throws {
            // After the label: user, nice, system, idle, iowait, irq, softirq, steal. Guests are part of the first two.
            let cpu = try Self.table("/proc/stat").first?.values.prefix(8) ?? []
            guard cpu.count == 8 else { throw SystemError("read /proc/stat", code: EINVAL) }
            ticks = (cpu.reduce(0, +) - cpu[3] - cpu[4], cpu.reduce(0, +))

            let sizes = try Self.table("/proc/meminfo")
            let bytes = { (label: String) in (sizes.first { $0.label == label }?.values.first ?? 0) * 1024 }
            memory = (bytes("MemTotal") - bytes("MemAvailable"), bytes("MemTotal"))

            for (name, counts) in try Self.table("/proc/net/dev") where counts.count > 8 && !Self.isVirtual(name) {
                traffic = (traffic.received + counts[0], traffic.sent + counts[8])
            }
        }

        /// What passes through one of these stays on the machine, or is counted again on a real interface.
        private static func isVirtual(_ interface: Substring) -> Bool {
            ["lo", "br", "bond", "docker", "veth", "virbr", "tailscale", "tun", "tap", "wg"].contains {
                interface.hasPrefix($0)
            }
        }

        private static func table(_ path: String) throws -> [(label: Substring, values: [Int])] {
            try Files.text(of: path).split(separator: "\n").map { line in
                let words = line.split { $0 == " " || $0 == ":" }
                return (words.first ?? "", words.dropFirst().compactMap { Int($0) })
            }
        }
    }
#else
    extension MachineReading {
        private mutating func readCounters() throws {
            var counters = host_counters()
            guard host_read_counters(&counters) == 0 else { throw SystemError("read the system's counters", code: EIO) }
            ticks = (Int(counters.busy_ticks), Int(counters.all_ticks))
            memory = (Int(clamping: counters.memory_used), Int(counters.memory_total))
            traffic = (Int(clamping: counters.received), Int(clamping: counters.sent))
        }
    }
#endif
