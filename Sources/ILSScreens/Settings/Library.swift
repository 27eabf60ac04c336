import Foundation

/// A library that is part of the app. Its licence is a file in `App/ILS/Licences`, which is named after it.
public struct Library: Hashable, Identifiable, Sendable {
    public let name: String
    public let licence: String
    public let copyright: String
    /// On GitHub.
    public let repository: String

    public var id: String { name }

    /// With those that come inside another.
    public static let all = [
        Library(
            name: "MarkdownUI", licence: "MIT", copyright: "© 2020 Guillermo Gonzalez",
            repository: "gonzalezreal/swift-markdown-ui"),
        Library(
            name: "NetworkImage", licence: "MIT", copyright: "© 2020 Guille Gonzalez",
            repository: "gonzalezreal/NetworkImage"),
        Library(
            name: "cmark-gfm", licence: "BSD 2-Clause and MIT", copyright: "© 2014, John MacFarlane",
            repository: "swiftlang/swift-cmark"),
        Library(
            name: "Highlightr", licence: "MIT", copyright: "© 2016 Illanes, Juan Pablo", repository: "raspu/Highlightr"),
        Library(
            name: "highlight.js", licence: "BSD 3-Clause", copyright: "© 2006, Ivan Sagalaev",
            repository: "highlightjs/highlight.js"),
        Library(
            name: "SwiftTerm", licence: "MIT", copyright: "© 2019-2022 Miguel de Icaza",
            repository: "migueldeicaza/SwiftTerm"),
        Library(
            name: "libssh2", licence: "BSD 3-Clause", copyright: "© 2004-2007 Sara Golemon",
            repository: "libssh2/libssh2"),
        Library(name: "libssh2-spm", licence: "MIT", copyright: "© 2024 Lakr Aream", repository: "Lakr233/libssh2-spm"),
        Library(
            name: "OpenSSL", licence: "Apache 2.0", copyright: "© The OpenSSL Project Authors",
            repository: "openssl/openssl"),
        Library(name: "openssl-spm", licence: "MIT", copyright: "© 2023 Lakr Aream", repository: "Lakr233/openssl-spm"),
    ]

    /// The whole licence, with every copyright holder, from the folder of the app's resources.
    public func text(in folder: URL) -> String? {
        try? String(contentsOf: folder.appendingPathComponent(name + ".txt"), encoding: .utf8)
    }
}
