import ClaudeCode
import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// What undoing a change would do to the files as they are now. Making one changes nothing.
struct UndoPlan: Sendable {
    /// The steps that would overwrite later edits, from how things are to how they would be.
    private(set) var overwrites: [ChangeStep] = []
    /// For each text file that was edited since, by path: its current content, and that content with
    /// the change reverted.
    private(set) var merges: [String: (current: [UInt8]?, merged: [UInt8])] = [:]
    /// The settings files that would be a mix of two versions.
    private(set) var mixedSettings: [(file: ClaudeFile, bytes: [UInt8], sources: [[UInt8]])] = []

    private var runsPluginCommands = false

    init(undoing steps: [ChangeStep], madeAt date: Date, merger: LineMerger) async throws {
        var contents: [String: [UInt8]?] = [:]
        for step in steps.reversed() {
            switch step {
            case .file(let file, let before, let after):
                let reversal = FileReversal(file: file, before: before.map(Array.init), after: after.map(Array.init))
                contents[file.path] = try await explainingErrors(of: file.path) {
                    let current =
                        if let known = contents[file.path] { known } else { try await offload { try file.read() } }
                    return try await add(reversal, to: current, merger: merger)
                }
            case .folder(let path, let keptAt, isPresent: true):
                guard await offload({ Self.isEdited(path, since: date) }) else { continue }
                overwrites.append(.folder(path: path, keptAt: path, isPresent: keptAt != nil))
            case .plugins:
                runsPluginCommands = true
            case .folder:
                break
            }
        }
    }

    /// Whether overwrites are allowed: the user has seen them, or the CLI's plugin commands make them during the undo.
    var expectsOverwrites: Bool { !overwrites.isEmpty || runsPluginCommands }

    /// Changes whenever `overwrites` does. Nil if there are none.
    var revision: String? {
        overwrites.isEmpty ? nil : Digest.sha256(ChangeDiff.text(of: overwrites, revealing: true).utf8).prefix(8).hex
    }

    /// Returns what the file would hold.
    private mutating func add(_ reversal: FileReversal, to current: [UInt8]?, merger: LineMerger) async throws
        -> [UInt8]?
    {
        let (file, outcome) = (reversal.file, try reversal.apply(to: current))
        if file.kind == .settings, let bytes = outcome.bytes, bytes != reversal.before, bytes != current {
            mixedSettings.append((file, bytes, [reversal.before ?? [], current ?? []]))
        }
        guard outcome.overwritesLaterEdits else { return outcome.bytes }
        if !reversal.goesByKeys, let merged = try await merger.merge(reversal, into: current) {
            merges[file.path] = (current, merged)
            return merged
        }
        let (now, then) = (try file.trackedPart(of: current), try file.trackedPart(of: outcome.bytes))
        overwrites.append(.file(file, before: now.map { Data($0) }, after: then.map { Data($0) }))
        return outcome.bytes
    }

    /// Blocks the calling thread.
    private static func isEdited(_ folder: String, since date: Date) -> Bool {
        // Allow 2 s, since a move across disks takes a moment and gives the files a new modification time.
        Files.names(below: folder).contains { Files.info("\(folder)/\($0)")?.modifiedAt ?? date > date + 2 }
    }
}
