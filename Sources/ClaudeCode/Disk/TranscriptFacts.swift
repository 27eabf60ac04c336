import Foundation
import ILSShared

/// What a list shows about a transcript, accumulated as its records are read.
package struct TranscriptFacts: Equatable, Sendable {
    /// The id that its rows carry. In a subagent's file, the parent's.
    package var sessionID: String?
    /// The folder in which the session started. It cannot be derived from the encoded name of the project's folder.
    package var folder: String?
    package var gitBranch: String?
    /// The start of the first message. A command is used only until there is a real prompt.
    package var firstPrompt: String?
    package var customTitle: String?
    package var generatedTitle: String?
    package var model: String?
    package var permissionMode: String?
    package var firstAt: Date?
    package var lastAt: Date?
    /// The CLI's running total.
    package var costUSD: Double?
    /// The session that it copied its first rows from, and when it had its first reply of its own.
    package var forkOf: String?
    package var forkedAt: Date?

    package init() {}

    package var title: String? { customTitle ?? generatedTitle }

    /// For records that are not messages.
    mutating func note(_ record: Fields, ofType type: String?) {
        switch type {
        case "custom-title": customTitle = Self.text("customTitle", in: record)
        case "ai-title": generatedTitle = Self.text("aiTitle", in: record) ?? generatedTitle
        case "permission-mode": permissionMode = record.string("permissionMode") ?? permissionMode
        case "cost-state": costUSD = record.dollars("totalCostUSD") ?? costUSD
        default: break
        }
    }

    /// `project` is the name of the folder that the file is in.
    mutating func note(_ entry: Entry, from row: Fields, in project: String) {
        sessionID = sessionID ?? row.string("sessionId")?.lowercased()
        firstAt = firstAt ?? entry.createdAt
        // A clock that was once wrong must not keep the session on top for ever.
        if entry.createdAt < Date() + 86400 { lastAt = max(lastAt ?? entry.createdAt, entry.createdAt) }
        if folder == nil || entry.isPrompt { note(folder: row.string("cwd"), in: project) }
        // Without a folder, the session would be in no list.
        folder = folder ?? project
        guard !row.flag("isSidechain") else { return }
        gitBranch = Self.text("gitBranch", in: row).flatMap { $0 == "HEAD" ? nil : $0 } ?? gitBranch
        if entry.isPrompt {
            permissionMode = row.string("permissionMode") ?? permissionMode
            note(prompt: entry)
        } else if entry.replyID != nil {
            model = row.object("message")?.string("model") ?? model
            if let origin = row.originalSessionID, origin != sessionID {
                (forkOf, forkedAt) = (origin, nil)
            } else if forkOf != nil {
                forkedAt = forkedAt ?? entry.createdAt
            }
        }
    }

    /// Picks the session's working folder. A row's `cwd` follows `cd`, and a fork's first rows may come from another
    /// folder, so the one that matches the transcript's project folder wins.
    private mutating func note(folder candidate: String?, in project: String) {
        guard let candidate, candidate != folder, (1..<4096).contains(candidate.utf8.count) else { return }
        let fits = { (path: String) in ClaudeHome.encodedName(of: path) == project }
        if folder.map({ $0 == project || (!fits($0) && fits(candidate)) }) ?? true { folder = candidate }
    }

    private mutating func note(prompt entry: Entry) {
        guard firstPrompt.map(Self.isCommand) ?? true else { return }
        let text = String(entry.text.unicodeScalars.drop(while: \.properties.isWhitespace).prefix(200))
        if !text.isEmpty, firstPrompt == nil || !Self.isCommand(text) { firstPrompt = text }
    }

    /// A slash command without arguments, one that only sets things up, or a shell command.
    private static func isCommand(_ text: String) -> Bool {
        text.hasPrefix("! ") || text.hasPrefix("/model ") || (text.hasPrefix("/") && !text.utf8.contains(0x20))
    }

    static func text(_ key: String, in record: Fields) -> String? {
        record.string(key, limit: 400).flatMap { $0.text.allSatisfy(\.isWhitespace) ? nil : $0.text }
    }
}

extension Fields {
    /// The session in which a reply was made, which a fork's copy still names. The SDK's forks have only the second field.
    var originalSessionID: String? {
        (string("requestSessionId") ?? object("forkedFrom")?.string("sessionId"))?.lowercased()
    }
}
