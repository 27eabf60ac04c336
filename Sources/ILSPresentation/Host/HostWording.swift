import Foundation
import ILSShared

extension Wording {
    /// Such as 512 B, 3.4 MB or 120 GB, in steps of 1,024.
    public static func bytes(_ count: Int) -> String {
        var (size, units) = (Double(count), ["B", "KB", "MB", "GB", "TB"][...])
        while size >= 999.5, units.count > 1 { (size, units) = (size / 1024, units.dropFirst()) }
        return String(format: size < 9.95 && units.first != "B" ? "%.1f " : "%.0f ", size) + (units.first ?? "")
    }

    public static func percent(_ value: Double) -> String { String(format: "%.0f%%", value) }
}

extension HostProcess {
    public var shownName: String { Wording.revealed(name) }
    public var cpuText: String { String(format: "%.1f%%", cpu) }
    public var memoryText: String { Wording.bytes(memory) }
    public var details: String { Wording.facts("PID \(pid)", sessionTitle) }
}

extension HostProcess.Order {
    public var label: String {
        switch self {
        case .cpu: "CPU"
        case .memory: "Memory"
        case .name: "Name"
        case .pid: "PID"
        }
    }
}

extension FileEntry {
    public var shownName: String { Wording.revealed(name) }

    public var details: String {
        refusal ?? Wording.facts(size.map(Wording.bytes), modifiedAt.map { Wording.age(of: $0) })
    }
}

extension FilePreview {
    private static let pictureLimit = 25 << 20
    private static let lineLimit = 10_000

    public var showsPicture: Bool { pictureType != nil && file.size ?? 0 <= Self.pictureLimit }
    public var canDownload: Bool { !isMasked }

    /// What the viewer leaves out, if anything.
    public var remark: String? {
        if isMasked { return "This file may hold secrets, so its values read ***." }
        if pictureType != nil { return showsPicture ? nil : "This picture is too large to show. Download it instead." }
        guard let text else { return "This is not text or a picture. Download it to open it." }
        if isCut || Wording.lines(of: text).count > Self.lineLimit {
            return "This is only the start. Download the file for all of it."
        }
        return text.isEmpty ? "This file is empty." : nil
    }

    /// The text, split into chunks that are quick to lay out.
    public var pieces: [CodePiece] {
        let language = CodePiece.language(ofFile: file.name)
        let lines = Wording.lines(of: Wording.revealed(text ?? "")).prefix(Self.lineLimit)
        return stride(from: 0, to: lines.count, by: 200).map { start in
            var piece = CodePiece(language: language, firstLine: start + 1)
            for line in lines.dropFirst(start).prefix(200) { piece.add(line) }
            (piece.isLast, piece.isGrowing) = (start + 200 >= lines.count, false)
            return piece
        }
    }
}

extension EmptyNote {
    public static let folder = EmptyNote(title: "Nothing here", advice: "This folder is empty.")
    public static let claudeProcesses = EmptyNote(
        title: "Claude is not running", advice: "Its processes show up here while a session is open.")
}

extension Phrase {
    public static let findFile = "Find a file by name"
}

extension EmptyNote {
    public static let fileSearch = EmptyNote(
        title: "Nothing found", advice: "No file here has this name. Folders such as node_modules are left out.")
}
