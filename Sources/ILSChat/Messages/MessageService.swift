import ClaudeCode
import Foundation
import HostSystem
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// Reads what was said in a session, wherever it began.
package struct MessageService: Sendable {
    package struct Export: Sendable {
        package let fileName: String
        package let mediaType: String
        /// Streams the file in chunks, so that its size does not matter.
        package let write: @Sendable (_ piece: ([UInt8]) async throws -> Void) async throws -> Void
    }

    let chat: ChatService
    let attachments: AttachmentStore
    let recorder: TurnRecorder

    private static let exportPageSize = 20

    package func messages(in sessionID: String, subagent: String? = nil, _ range: MessageRange)
        async throws -> Page<Message>
    {
        let session = try await chat.session(sessionID)
        guard let subagent else {
            var page = try await session.messages(range)
            try await recorder.addChanges(to: &page.items)
            return page
        }
        let written = try await session.readTranscripts()
        return try await offload { try Self.subagent(subagent, of: written).page(range) }
    }

    package func content(at address: BlockAddress) async throws -> (mediaType: String, bytes: [UInt8]) {
        let session = try await chat.session(address.sessionId)
        if await session.live.messages.contains(where: { $0.id == address.messageId }),
            let held = await heldPicture(at: address)
        {
            return held
        }
        let written = try await session.readTranscripts(including: address.messageId)
        return try await offload {
            let conversation = try address.subagent.map { try Self.subagent($0, of: written) } ?? written
            guard let content = try conversation.content(ofBlock: address.block, in: address.messageId) else {
                throw APIError(
                    .notFound, "This session has no text, picture, tool call or result at that messageId and block.")
            }
            return (content.mediaType, content.bytes)
        }
    }

    package func export(_ sessionID: String, as format: ExportFormat) async throws -> Export {
        guard [.markdown, .json].contains(format) else {
            throw APIError(.validation, "The format must be markdown or json.")
        }
        let chat = try await chat.session(sessionID)
        let (written, recent, session) = try await (chat.readTranscripts(), chat.live.messages, chat.current)
        let type = format == .json ? "application/json" : "text/markdown"
        return Export(fileName: session.exportName(as: format), mediaType: "\(type); charset=utf-8") { write in
            var file = ExportFile(format: format)
            try await write(file.opening(of: session))
            var (offset, hasMore) = (0, true)
            while hasMore {
                let range = MessageRange.from(offset: offset, limit: Self.exportPageSize)
                let page = try await offload { try written.page(range, with: recent, isWhole: true) }
                try await write(page.items.flatMap { try file.bytes(of: $0) })
                (offset, hasMore) = (offset + Self.exportPageSize, page.hasMore)
            }
            try await write(file.ending)
        }
    }

    /// A picture of a message that is not in any transcript yet.
    private func heldPicture(at address: BlockAddress) async -> (mediaType: String, bytes: [UInt8])? {
        await offload {
            let bytes = attachments.pictures(of: address.messageId).dropFirst(address.block).first.flatMap {
                try? Files.bytes(of: $0.path)
            }
            return bytes.flatMap { bytes in Picture.mediaType(of: bytes).map { ($0, bytes) } }
        }
    }

    private static func subagent(_ name: String, of conversation: Conversation) throws -> Conversation {
        guard let found = try conversation.subagent(name) else {
            throw APIError(.notFound, "Claude Code has kept no steps of this subagent.")
        }
        return found
    }
}

/// The bytes of an export, in the order in which they are asked for.
private struct ExportFile {
    let format: ExportFormat
    var speaker: Message.Role?
    var isFirst = true

    func opening(of session: Session) throws -> [UInt8] {
        guard format == .json else { return Array(MarkdownExport.heading(of: session).utf8) }
        return try Array(#"{"session":"#.utf8) + WireFormat.encoder.encode(session) + #","messages":["#.utf8
    }

    mutating func bytes(of message: Message) throws -> [UInt8] {
        guard format == .json else { return Array(MarkdownExport.text(of: message, after: &speaker).utf8) }
        defer { isFirst = false }
        return try Array((isFirst ? "\n" : ",\n").utf8) + WireFormat.encoder.encode(message)
    }

    var ending: [UInt8] { format == .json ? Array("\n]}\n".utf8) : [] }
}
