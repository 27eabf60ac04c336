import Foundation
import HostSystem
import ILSShared

/// The change that a file-writing tool would make to the file as it is on disk.
package struct FileChange: Sendable {
    private static let sizeLimit = 2 << 20

    package let fileExists: Bool
    /// Nil if the file is not text of at most 2 MB, or if what the tool would do to it cannot be told.
    package let texts: (old: String, new: String)?

    /// Nil for any other tool. Blocks the calling thread.
    init?(tool: String, input: JSONValue) {
        guard ["Write", "Edit", "NotebookEdit"].contains(tool),
            let path = input[tool == "NotebookEdit" ? "notebook_path" : "file_path"]?.string, path.hasPrefix("/")
        else {
            return nil
        }
        fileExists = Files.info(path) != nil
        guard let bytes = fileExists ? try? Files.contents(of: path, limit: Self.sizeLimit) : [],
            TextEncoding.isUTF8(bytes), !bytes.contains(0)
        else {
            texts = nil
            return
        }
        let old = String(decoding: bytes, as: UTF8.self)
        texts =
            switch tool {
            case "Write": input["content"]?.string.map { (old, $0) }
            case "Edit": Self.edit(old, with: input)
            default: Self.editCell(of: bytes, with: input)
            }
    }

    /// Returns the old and new text of the edited cell only.
    private static func editCell(of notebook: [UInt8], with input: JSONValue) -> (old: String, new: String)? {
        let new = input["edit_mode"] == "delete" ? "" : input["new_source"]?.string ?? ""
        guard input["edit_mode"] != "insert" else { return ("", new) }
        guard let cells = (try? JSONDecoder().decode(JSONValue.self, from: Data(notebook)))?["cells"]?.array,
            let id = input["cell_id"]?.string,
            let index = cells.firstIndex(where: { $0["id"]?.string == id }) ?? Int(id.trimmingPrefix("cell-")),
            cells.indices.contains(index), let source = cells[index]["source"]
        else { return nil }
        return (source.string ?? (source.array ?? []).compactMap(\.string).joined(), new)
    }

    private static func edit(_ file: String, with input: JSONValue) -> (old: String, new: String)? {
        guard let wanted = input["old_string"]?.string, let replacement = input["new_string"]?.string else {
            return nil
        }
        // The tool matches without regard to the kind of line break, and keeps the file's own.
        let old = file.replacingOccurrences(of: "\r\n", with: "\n", options: .literal)
        guard !wanted.isEmpty else { return (old, replacement) }
        guard let first = old.range(of: wanted, options: .literal) else { return nil }
        // Where it deletes text that a line break follows, it deletes that too.
        let takesLineBreak =
            replacement.isEmpty && wanted.utf8.last != 0x0A && old.range(of: wanted + "\n", options: .literal) != nil
        let target = takesLineBreak ? wanted + "\n" : wanted
        let reach = input["replace_all"] == true ? nil : old.range(of: target, options: .literal) ?? first
        return (old, old.replacingOccurrences(of: target, with: replacement, options: .literal, range: reach))
    }
}
