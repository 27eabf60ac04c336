import Foundation

/// One of this user's processes that accepts TCP connections on loopback.
package struct ListeningProcess: Sendable {
    package let identity: ProcessIdentity
    package let name: String
    package let ports: [Int]
}

#if os(Linux)
    extension ListeningProcess {
        /// The last answer. It holds for as long as the same sockets listen, by inode, and saves a walk over every
        /// process's descriptors.
        private static let known = Locked<(sockets: [String: Int], processes: [ListeningProcess])?>(nil)

        package static func all() async -> [ListeningProcess] {
            await offload {
                let sockets = listeningSockets()
                if let last = known.withLock({ $0 }), last.sockets == sockets,
                    last.processes.allSatisfy(\.identity.isRunning)
                {
                    return last.processes
                }
                let processes = sockets.isEmpty ? [] : ProcessStat.allPIDs().compactMap { owner($0, of: sockets) }
                known.withLock { $0 = (sockets, processes) }
                return processes
            }
        }

        /// The ports by the name that a descriptor's link has.
        private static func listeningSockets() -> [String: Int] {
            let zeros = String(repeating: "0", count: 24)
            let reachable = ["00000000", "0100007F", zeros + "00000000", zeros + "01000000"]
            let mapped = "0000000000000000FFFF00000100007F"
            var sockets: [String: Int] = [:]
            for table in ["tcp", "tcp6"] {
                for fields in listenerRows(of: "/proc/net/\(table)") {
                    let (address, port) = (String(fields[1].dropLast(5)), Int(fields[1].suffix(4), radix: 16))
                    if fields[7] == "\(getuid())", reachable.contains(address) || address == mapped {
                        sockets["socket:[\(fields[9])]"] = port
                    }
                }
            }
            return sockets
        }

        /// The listeners, whose state is 0A, come first. The rest is not read: it has a row for every connection of
        /// the machine, which can come to megabytes.
        private static func listenerRows(of table: String) -> [[String]] {
            guard let file = fopen(table, "re") else { return [] }
            defer { fclose(file) }
            var (line, rows) = ([CChar](repeating: 0, count: 512), [[String]]())
            // The first line has the headings.
            fgets(&line, 512, file)
            while fgets(&line, 512, file) != nil {
                let fields = String(terminated: line).split(separator: " ").map(String.init)
                guard fields.count > 9, fields[3] == "0A" else { break }
                rows.append(fields)
            }
            return rows
        }

        private static func owner(_ pid: Int32, of sockets: [String: Int]) -> ListeningProcess? {
            let descriptors = (try? Files.names(in: "/proc/\(pid)/fd")) ?? []
            let ports = Set(descriptors.compactMap { target(of: $0, in: pid).flatMap { sockets[$0] } })
            guard !ports.isEmpty, let identity = ProcessIdentity(pid: pid) else { return nil }
            return ListeningProcess(identity: identity, name: ProcessStat(pid: pid)?.name ?? "", ports: ports.sorted())
        }

        fileprivate static func target(of descriptor: String, in pid: Int32) -> String? {
            try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/\(pid)/fd/\(descriptor)")
        }
    }

    extension ProcessIdentity {
        /// The path of the file that its standard output goes to.
        package func outputPath() async -> String? { await offload { ListeningProcess.target(of: "1", in: pid) } }

        /// Whether it was started with one of these `NAME=VALUE`s in its environment.
        package func carries(oneOf variables: [String]) -> Bool {
            let environment = ((try? Files.bytes(of: "/proc/\(pid)/environ")) ?? []).split(separator: 0)
            return environment.contains { entry in variables.contains { entry.elementsEqual($0.utf8) } }
        }
    }
#else
    extension ListeningProcess {
        package static func all() async -> [ListeningProcess] {
            var found: [(pid: Int32, name: String, ports: Set<Int>)] = []
            for field in await lsof(["-u", "\(getuid())", "-iTCP", "-sTCP:LISTEN", "-Fpcn"]) {
                let value = field.dropFirst()
                if field.first == "p", let pid = Int32(value) { found.append((pid, "", [])) }
                guard !found.isEmpty else { continue }
                if field.first == "c" { found[found.count - 1].name = String(value) }
                if field.first == "n", ["*:", "127.0.0.1:", "[::1]:"].contains(where: value.hasPrefix),
                    let port = value.split(separator: ":").last.flatMap({ Int($0) })
                {
                    found[found.count - 1].ports.insert(port)
                }
            }
            return found.filter { !$0.ports.isEmpty }.compactMap { process in
                ProcessIdentity(pid: process.pid).map {
                    ListeningProcess(identity: $0, name: process.name, ports: process.ports.sorted())
                }
            }
        }

        fileprivate static func lsof(_ selection: [String]) async -> [Substring] {
            let command = Command(
                path: "/usr/sbin/lsof", arguments: ["-nPwa"] + selection, environment: [:], directory: "/")
            return ((try? await command.run(timeout: .seconds(5)))?.output ?? "").split(separator: "\n")
        }
    }

    extension ProcessIdentity {
        /// The path of the file that its standard output goes to.
        package func outputPath() async -> String? {
            await ListeningProcess.lsof(["-p", "\(pid)", "-d", "1", "-Fn"]).first { $0.first == "n" }.map {
                String($0.dropFirst())
            }
        }

        /// Not implemented on macOS, so there a program that has left its command is opened by its port.
        package func carries(oneOf variables: [String]) -> Bool { false }
    }
#endif
