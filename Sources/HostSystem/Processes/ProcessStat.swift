#if os(Linux)
    /// What `/proc/PID/stat` says about a process. Reading it blocks the calling thread.
    struct ProcessStat {
        /// By the numbers that proc(5) gives them.
        enum Field: Int {
            case state = 3
            case parent = 4
            case flags = 9
            case userTicks = 14
            case systemTicks = 15
            case startTicks = 22
            case residentPages = 24
        }

        let name: String
        /// From `state` on.
        private let fields: [ArraySlice<UInt8>]

        static func allPIDs() -> [Int32] { ((try? Files.names(in: "/proc")) ?? []).compactMap { Int32($0) } }

        /// Nil if the process is gone, or only waits to be reaped.
        init?(pid: Int32) {
            // The name stands in brackets, and may hold spaces and brackets itself.
            guard let line = try? Files.bytes(of: "/proc/\(pid)/stat"),
                let start = line.firstIndex(of: UInt8(ascii: "(")), let end = line.lastIndex(of: UInt8(ascii: ")")),
                start < end
            else { return nil }
            name = String(decoding: line[(start + 1)..<end], as: UTF8.self)
            fields = line[(end + 1)...].split(separator: UInt8(ascii: " "))
            guard fields.count > Self.position(of: .residentPages), text(.state) != "Z" else { return nil }
        }

        func text(_ field: Field) -> String { String(decoding: fields[Self.position(of: field)], as: UTF8.self) }
        func number(_ field: Field) -> Int { Int(text(field)) ?? 0 }

        private static func position(of field: Field) -> Int { field.rawValue - Field.state.rawValue }
    }
#endif
