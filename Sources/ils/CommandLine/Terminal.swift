import Foundation
import HostSystem

/// Talks to the person who ran the command. It bypasses stdio, which would hold a link back when output is piped.
enum Terminal {
    static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 }
    static var showsErrors: Bool { isatty(STDERR_FILENO) == 1 }

    static func say(_ text: String) { Descriptor.write(Array((text + "\n").utf8), to: STDOUT_FILENO) }

    static func complain(_ text: String) { Descriptor.write(Array("ils: \(text)\n".utf8), to: STDERR_FILENO) }

    /// Enter means no. Nil if the input has ended.
    static func confirm(_ question: String) async -> Bool? {
        Descriptor.write(Array("\(question) [y/N] ".utf8), to: STDOUT_FILENO)
        return await offload { readLine() }.map { ["y", "yes"].contains($0.lowercased().filter { !$0.isWhitespace }) }
    }
}
