import CWebAssets
import Cryptography
import HTTPServer
import ILSPresentation
import ILSShared

/// The style sheet, scripts and icon, which are compiled into the binary.
enum Assets {
    private static let files: [String: [UInt8]] = {
        var files: [String: [UInt8]] = [:]
        for index in 0... {
            guard let asset = web_asset_at(index)?.pointee else { break }
            files[String(cString: asset.name), default: []] += UnsafeBufferPointer(
                start: asset.bytes, count: asset.count)
        }
        files["app.css"]?.insert(contentsOf: colours.utf8, at: 0)
        // Without a start address, an app that is added to the Home Screen starts at the page that it was added from.
        let lines = (files["manifest.json"] ?? []).split(separator: 0x0A)
        files["manifest-here.json"] = Array(lines.filter { !$0.contains("start_url".utf8) }.joined())
        return files
    }()

    /// Part of every asset's address, so that browsers may keep them for ever.
    static let version = Digest.sha256(files.sorted { $0.key < $1.key }.flatMap(\.value)).prefix(6).hex

    private static let types = [
        "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "png": "image/png",
        "json": "application/manifest+json",
    ]

    /// A terminal is dark in both themes, since programs choose their colours for that.
    private static var colours: String {
        ":root,#terminal{\(declarations(\.rgb))}\n@media (prefers-color-scheme:light){:root{\(declarations(\.lightRGB))}}\n"
    }

    private static func declarations(_ rgb: (Palette) -> Int) -> String {
        Palette.allCases.map { colour in
            let name = colour.rawValue.map { $0.isUppercase ? "-\($0.lowercased())" : String($0) }.joined()
            return "--\(name):#\(String(rgb(colour) + 0x1000000, radix: 16).dropFirst());"
        }.joined()
    }

    static func address(of name: String) -> String { "/assets/\(version)/\(name)" }

    static func response(for name: String, version: String) throws -> HTTPResponse {
        guard let bytes = files[name], let type = name.split(separator: ".").last.flatMap({ types[String($0)] }) else {
            throw APIError(.notFound, "There is no such asset.")
        }
        var response = HTTPResponse(
            contentType: type.hasPrefix("text/") ? "\(type); charset=utf-8" : type, bytes: bytes)
        if version == Self.version { response.headers["Cache-Control"] = "public, max-age=31536000, immutable" }
        return response
    }
}
