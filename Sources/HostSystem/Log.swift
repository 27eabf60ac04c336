import Foundation

/// Writes one JSON object per line, in the background.
///
/// Fields are for ids, counts and the system's own error texts. Never pass tokens, codes, prompts or URLs.
package struct Log: Sendable {
    private let descriptor: Int32?
    private let queue = DispatchQueue(label: "log")

    package static let standardError = Log(descriptor: STDERR_FILENO)
    package static let silent = Log(descriptor: nil)

    /// Appends to the file. One that has passed 5 MB is first set aside as `PATH.old`.
    package static func file(_ path: String) throws -> Log {
        if let info = Files.info(path), info.size > 5_000_000 { rename(path, path + ".old") }
        let file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw SystemError("write \(path)") }
        return Log(descriptor: file)
    }

    package func info(_ event: StaticString, _ fields: [String: String] = [:]) { write("info", event, fields) }

    package func error(_ event: StaticString, _ error: any Error, _ fields: [String: String] = [:]) {
        write("error", event, fields.merging(["error": String(describing: error)]) { $1 })
    }

    package func flush() async {
        await withCheckedContinuation { continuation in queue.async { continuation.resume() } }
    }

    private func write(_ level: String, _ event: StaticString, _ fields: [String: String]) {
        guard let descriptor else { return }
        let time = Date()
        queue.async {
            let stamp = Date.ISO8601FormatStyle(includingFractionalSeconds: true).format(time)
            let entry = fields.merging(["time": stamp, "level": level, "event": "\(event)"]) { $1 }
            let encoder = JSONEncoder()
            encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
            if let line = try? encoder.encode(entry) { Descriptor.write(line + [0x0A], to: descriptor) }
        }
    }
}
