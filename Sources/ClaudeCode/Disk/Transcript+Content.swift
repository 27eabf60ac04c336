import Foundation
import HostSystem
import ILSShared

/// A picture, or a tool's whole output.
package struct BlockContent: Sendable {
    package let mediaType: String
    package let bytes: [UInt8]
}

/// What a list of messages leaves out.
extension Transcript {
    /// No SVG: it can hold scripts.
    private static let imageTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"]

    /// Nil if there is no such block, or it is thinking.
    package func content(ofBlock wanted: Int, in slot: Branch.Slot, on branch: Branch) throws -> BlockContent? {
        var index = wanted
        for row in rows(of: slot, on: branch) {
            if index < row.blockCount {
                return try TranscriptFile(path).record(at: row.place).flatMap { try content(ofBlock: index, in: $0) }
            }
            index -= Int(row.blockCount)
        }
        return nil
    }

    private func content(ofBlock index: Int, in row: Fields) throws -> BlockContent? {
        guard let blocks = Entry(row, outputLimit: .max)?.blocks, blocks.indices.contains(index) else { return nil }
        switch blocks[index] {
        case .toolUse(let use):
            return BlockContent(
                mediaType: "application/json; charset=utf-8", bytes: Array(try WireFormat.encoder.encode(use.input)))
        case .toolResult(let result):
            return BlockContent(mediaType: "text/plain; charset=utf-8", bytes: Array(wholeOutput(of: result).utf8))
        case .text(let text): return BlockContent(mediaType: "text/plain; charset=utf-8", bytes: Array(text.utf8))
        case .image:
            return Self.picture(blocks[..<index].count { if case .image = $0 { true } else { false } }, in: row)
        default: return nil
        }
    }

    /// Reads a tool's full output. The CLI moves a long output to a file and leaves a preview with its path. Only the
    /// file name is trusted: the file must be in the session's own side folder.
    package func wholeOutput(of result: ToolResult) -> String { wholeOutput(of: result, limit: Fields.lineLimit) }

    func wholeOutput(of result: ToolResult, limit: Int) -> String {
        guard result.content.hasPrefix(BlockReader.previewTag),
            let name = result.content.firstMatch(of: /tool-results\/([\w-]+\.\w+)/)?.1
        else { return result.content }
        // A subagent's file lies inside that folder.
        let folders = [sideFolder] + sequence(first: path, next: Files.parent).dropFirst(2).prefix(1)
        guard let file = folders.lazy.compactMap({ try? OpenFile("\($0)/tool-results/\(name)") }).first,
            let bytes = try? file.bytes(at: 0, count: limit)
        else { return result.content }
        let remark = file.info.size > bytes.count ? "\n… (cut at \(limit >> 20) MB)" : ""
        return String(decoding: bytes, as: UTF8.self) + remark
    }

    private static func picture(_ number: Int, in row: Fields) -> BlockContent? {
        let parts =
            row.object("message").map { BlockReader.parts(in: $0, under: "content") }
            ?? row.object("attachment").map { BlockReader.parts(in: $0, under: "prompt") } ?? []
        guard let source = parts.filter({ $0.string("type") == "image" }).dropFirst(number).first?.object("source"),
            let data = source.string("data").flatMap({ Data(base64Encoded: $0, options: .ignoreUnknownCharacters) })
        else { return nil }
        let type = imageTypes.first { $0 == source.string("media_type") } ?? "application/octet-stream"
        return BlockContent(mediaType: type, bytes: Array(data))
    }
}
