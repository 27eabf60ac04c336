import Foundation

package struct SFTPEntry: Equatable, Sendable {
    package enum Kind: Sendable { case file, folder, other }

    package let name: String
    package let path: String
    /// For a link, this and the rest describe its target. A broken link is `other`.
    package let kind: Kind
    package let isLink: Bool
    package let size: Int
    package let permissions: Int
    package let modified: Date

    init(path: String, _ attributes: Attributes, isLink: Bool) {
        name = RemotePath.name(of: path)
        self.path = path
        kind = attributes.kind
        self.isLink = isLink
        size = Int(clamping: attributes.size)
        permissions = Int(attributes.permissions)
        modified = Date(timeIntervalSince1970: TimeInterval(attributes.modified))
    }
}

/// A file's status as SFTP sends it: flags, then the fields that they name.
struct Attributes {
    static let none = Packet().adding(UInt32(0))

    private(set) var size: UInt64 = 0
    private(set) var owner: (user: UInt32, group: UInt32)?
    private(set) var modified: UInt32 = 0
    private var mode: UInt32 = 0

    init(from fields: inout Packet) throws(SSHError) {
        do {
            let flags = try fields.number(UInt32.self)
            if flags & 1 != 0 { size = try fields.number(UInt64.self) }
            if flags & 2 != 0 { owner = (try fields.number(UInt32.self), try fields.number(UInt32.self)) }
            if flags & 4 != 0 { mode = try fields.number(UInt32.self) }
            if flags & 8 != 0 { (_, modified) = (try fields.take(4), try fields.number(UInt32.self)) }
            guard flags & 0x8000_0000 != 0 else { return }
            for _ in 0..<(try fields.number(UInt32.self)) { _ = (try fields.bytes(), try fields.bytes()) }
        } catch {
            throw SFTPClient.garbled
        }
    }

    init(_ fields: Packet) throws(SSHError) {
        var fields = fields
        try self.init(from: &fields)
    }

    static func setting(permissions: UInt32) -> Packet { Packet().adding(UInt32(4)).adding(permissions) }
    static func setting(user: UInt32, group: UInt32) -> Packet { Packet().adding(UInt32(2)).adding(user).adding(group) }

    var permissions: UInt32 { mode & 0o7777 }
    var isLink: Bool { mode & 0o170000 == 0o120000 }
    var kind: SFTPEntry.Kind { [0o100000: .file, 0o040000: .folder][mode & 0o170000] ?? .other }
}

enum RemotePath {
    /// Encodes a path. SFTP does not expand `~`, but resolves relative paths against the home folder.
    static func field(_ path: String) throws(SSHError) -> Packet {
        guard !path.utf8.contains(0) else { throw .invalidInput("A path cannot hold a null character.") }
        guard path.utf8.count <= 4096 else { throw .invalidInput("This path is too long.") }
        return Packet().adding(path.isEmpty || path == "~" || path.hasPrefix("~/") ? "." + path.dropFirst() : path)
    }

    static func name(of path: String) -> String {
        path.utf8.split(separator: slash).last.map { String(decoding: $0, as: UTF8.self) } ?? path
    }

    static func folder(of path: String) -> String {
        guard let end = path.utf8.lastIndex(of: slash) else { return "." }
        return end == path.startIndex ? "/" : String(decoding: path.utf8[..<end], as: UTF8.self)
    }

    static func join(_ folder: String, _ name: String) -> String {
        folder.isEmpty || folder.utf8.last == slash ? folder + name : "\(folder)/\(name)"
    }

    private static let slash = UInt8(ascii: "/")
}
