import ImageIO
import SwiftUI
import UIKit

enum PictureDecoder {
    /// Scales down as it decodes, so that a picture's memory does not depend on how large it claims to be.
    static func image(from data: Data, longestSide: Int) async -> Image? {
        let options: [CFString: Any] = [
            kCGImageSourceThumbnailMaxPixelSize: longestSide, kCGImageSourceCreateThumbnailFromImageAlways: true,
            kCGImageSourceCreateThumbnailWithTransform: true, kCGImageSourceShouldCacheImmediately: true,
        ]
        return CGImageSourceCreateWithData(data as CFData, nil)
            .flatMap { CGImageSourceCreateThumbnailAtIndex($0, 0, options as CFDictionary) }
            .map { Image(uiImage: UIImage(cgImage: $0)) }
    }
}
