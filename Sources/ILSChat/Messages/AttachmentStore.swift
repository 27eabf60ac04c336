import ClaudeCode
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Holds what was attached to messages, in a folder for each. Every method blocks the calling thread.
///
/// Pictures go to Claude inside the message, and are held until the transcript has them. Other files are named in the
/// message, and Claude reads them from here.
struct AttachmentStore: Sendable {
    let folder: String

    private static let lifetime = 30.0 * 86400

    /// Returns the message's text with its files named.
    func save(_ attachments: [MessageAttachment], with prompt: String, as messageID: String) throws -> String {
        var (pictureCount, paths) = (0, [String]())
        removePictures(of: messageID)
        for attachment in attachments {
            let isPicture = Picture.mediaType(of: attachment.data) != nil
            let path =
                isPicture
                ? picture(pictureCount, of: messageID).path
                : "\(folder)/\(messageID)/\(paths.count)/\(Self.fileName(of: attachment))"
            try Files.makePrivateFolder(Files.parent(of: path) ?? folder)
            try Files.replace(path, with: Array(attachment.data))
            if isPicture { pictureCount += 1 } else { paths.append(path) }
        }
        return AttachedFiles.naming(paths, after: prompt)
    }

    func pictures(of messageID: String) -> [Picture] {
        Array((0...).lazy.map { picture($0, of: messageID) }.prefix { Files.info($0.path) != nil })
    }

    func pictures(of messageID: String, count: Int) -> [Picture] { (0..<count).map { picture($0, of: messageID) } }

    func removePictures(of messageID: String) {
        for picture in pictures(of: messageID) { unlink(picture.path) }
        rmdir("\(folder)/\(messageID)")
    }

    func removeOld(except messageIDs: Set<String>) {
        Files.removeAll(in: folder, olderThan: Self.lifetime, except: messageIDs)
    }

    private func picture(_ number: Int, of messageID: String) -> Picture {
        Picture(path: "\(folder)/\(messageID)/picture-\(number)")
    }

    /// Replaces characters that could escape the folder, or end the name early when the CLI parses it.
    private static func fileName(of attachment: MessageAttachment) -> String {
        let last = (attachment.name ?? "").unicodeScalars.split { $0 == "/" || $0 == "\\" }.last.map(Array.init) ?? []
        let safe = last.suffix(60).map {
            $0.properties.isAlphabetic || ("0"..."9").contains($0) || " .-".unicodeScalars.contains($0) ? $0 : "_"
        }
        let name = String(String.UnicodeScalarView(safe)).trimmingCharacters(in: .whitespaces)
        return name.allSatisfy { $0 == "." } ? "file" : name
    }
}

extension [Picture] {
    /// In the form in which they were sent, so that a client can send them again.
    package func attachments() async -> [MessageAttachment] {
        await offload {
            compactMap { try? Files.bytes(of: $0.path) }.map {
                MessageAttachment(name: "Picture", mediaType: Picture.mediaType(of: $0), data: Data($0))
            }
        }
    }
}

extension [Block] {
    /// A prompt as the transcript will have it.
    package static func prompt(_ text: String, pictureCount: Int) -> [Block] {
        Array(repeating: .image(ImageInfo(mediaType: nil)), count: pictureCount) + (text.isEmpty ? [] : [.text(text)])
    }
}

extension Message {
    var pictureCount: Int { blocks.count { if case .image = $0 { true } else { false } } }
}
