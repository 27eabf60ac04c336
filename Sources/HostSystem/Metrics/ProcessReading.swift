import CHostSystem
import Foundation

/// What a process has used so far. Its arguments are never read.
package struct ProcessReading: Sendable {
    package let pid: Int32
    package let parent: Int32
    package let name: String
    package let cpuSeconds: Double
    package let residentBytes: Int

    /// Those that the server's user may see. Blocks the calling thread.
    package static func all() -> [ProcessReading] { pids().compactMap(ProcessReading.init) }
}

#if os(Linux)
    extension ProcessReading {
        private static let kernelThreadFlag = 0x20_0000

        private static func pids() -> [Int32] { ProcessStat.allPIDs() }

        private init?(pid: Int32) {
            guard let stat = ProcessStat(pid: pid), stat.number(.flags) & Self.kernelThreadFlag == 0 else { return nil }
            let ticks = stat.number(.userTicks) + stat.number(.systemTicks)
            self.init(
                pid: pid, parent: Int32(stat.number(.parent)), name: stat.name,
                cpuSeconds: Double(ticks) / Double(sysconf(Int32(_SC_CLK_TCK))),
                residentBytes: stat.number(.residentPages) * sysconf(Int32(_SC_PAGESIZE)))
        }
    }
#else
    extension ProcessReading {
        private static func pids() -> [Int32] {
            var pids = [Int32](repeating: 0, count: 16384)
            let count = host_all_processes(&pids, 16384)
            return Array(pids.prefix(Int(count)))
        }

        private init?(pid: Int32) {
            var (process, name) = (host_process(), [CChar](repeating: 0, count: 64))
            guard host_read_process(pid, &process, &name, 64) == 0 else { return nil }
            self.init(
                pid: pid, parent: process.parent, name: String(terminated: name),
                cpuSeconds: Double(process.cpu_nanoseconds) / 1e9, residentBytes: Int(process.resident))
        }
    }
#endif
