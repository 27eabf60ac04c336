import ImageIO
import SwiftUI
import UIKit

enum PictureDecoder {
    static func image(from data: Data, longestSide: Int) async -> Image? {
        decode(data, longestSide: longestSide).map { Image(uiImage: $0) }
    }

    static func jpeg(from data: Data, longestSide: Int) async -> Data? {
        decode(data, longestSide: longestSide)?.jpegData(compressionQuality: 0.85)
    }

    /// Scales down as it decodes, so that a picture's memory does not depend on how large it claims to be.
    private static func decode(_ data: Data, longestSide: Int) -> UIImage? {
        let options: [CFString: Any] = [
            kCGImageSourceThumbnailMaxPixelSize: longestSide, kCGImageSourceCreateThumbnailFromImageAlways: true,
            kCGImageSourceCreateThumbnailWithTransform: true, kCGImageSourceShouldCacheImmediately: true,
        ]
        return CGImageSourceCreateWithData(data as CFData, nil)
            .flatMap { CGImageSourceCreateThumbnailAtIndex($0, 0, options as CFDictionary) }
            .map { UIImage(cgImage: $0) }
    }
}
