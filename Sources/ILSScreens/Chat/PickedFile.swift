import Foundation
import ILSShared

/// A photo or a file that the user has chosen, and that has not been read yet.
public struct PickedFile: Sendable {
    /// Makes a JPEG with at most this many pixels on its longest side, or nil if the data is no picture.
    public typealias Scale = @Sendable (Data, _ longestSide: Int) async -> Data?

    let name: String
    private let mediaType: String?
    private let read: @Sendable () async throws -> Data?

    /// The model scales larger pictures down anyway, and a phone's connection is slow.
    private static let longestSide = 2000
    private static let smallPictureBytes = 1_000_000
    private static let typesThatClaudeReads = ["image/png", "image/jpeg", "image/gif", "image/webp"]

    public init(name: String, mediaType: String?, read: @escaping @Sendable () async throws -> Data?) {
        self.name = name
        self.mediaType = mediaType
        self.read = read
    }

    /// Nil if it cannot be read. A picture that cannot be decoded stays as it is.
    func attachment(scale: Scale) async -> MessageAttachment? {
        guard let data = try? await read() else { return nil }
        if needsScaling(data), let jpeg = await scale(data, Self.longestSide) {
            return MessageAttachment(name: name, mediaType: "image/jpeg", data: jpeg)
        }
        return MessageAttachment(name: name, mediaType: mediaType, data: data)
    }

    private func needsScaling(_ data: Data) -> Bool {
        guard let mediaType, mediaType.hasPrefix("image/") else { return false }
        return data.count >= Self.smallPictureBytes || !Self.typesThatClaudeReads.contains(mediaType)
    }
}
