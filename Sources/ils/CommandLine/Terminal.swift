import Foundation
import HostSystem

/// Talks to the person who ran the command. It bypasses stdio, which would hold a link back when output is piped.
enum Terminal {
    static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 }
    static var showsErrors: Bool { isatty(STDERR_FILENO) == 1 }

    static func say(_ text: String) { Descriptor.write(Array((text + "\n").utf8), to: STDOUT_FILENO) }

    static func complain(_ text: String) { Descriptor.write(Array("ils: \(text)\n".utf8), to: STDERR_FILENO) }

    /// The index of the chosen one of a numbered list. Nil if the input has ended.
    static func choose(among count: Int, default usual: Int) async -> Int? {
        while let answer = await ask("Choose 1 to \(count) [\(usual + 1)]:") {
            if answer.isEmpty { return usual }
            if let number = Int(answer), (1...count).contains(number) { return number - 1 }
            say("Type one of the numbers, or press Enter for \(usual + 1).")
        }
        return nil
    }

    /// Enter means no, and so does the end of the input.
    static func confirm(_ question: String) async -> Bool {
        while let answer = await ask("\(question) [y/N]"), !["", "n", "no"].contains(answer) {
            if ["y", "yes"].contains(answer) { return true }
            say("Type y or n.")
        }
        return false
    }

    /// The answer in lower case and without spaces. Nil if the input has ended, or the asking task was cancelled.
    private static func ask(_ prompt: String) async -> String? {
        Descriptor.write(Array("\(prompt) ".utf8), to: STDOUT_FILENO)
        let line = await offload { readLine() }
        if line == nil { say("") }
        return Task.isCancelled ? nil : line?.lowercased().filter { !$0.isWhitespace }
    }
}
