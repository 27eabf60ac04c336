import HostSystem
import ILSCore

/// Takes one change out of a text file that has been edited since, with `git merge-file`.
struct LineMerger: Sendable {
    let folder: DataFolder
    let settings: ServiceSettings

    /// Nil if the change and the later edits touch the same lines, or git is not installed.
    func merge(_ reversal: FileReversal, into current: [UInt8]?) async throws -> [UInt8]? {
        guard let current, let after = reversal.after, let before = reversal.before else { return nil }
        return try await folder.withScratchPath { scratch in
            try await offload {
                for (name, bytes) in ["current": current, "after": after, "before": before] {
                    try Files.put(bytes, at: "\(scratch)/\(name)")
                }
            }
            let git = await settings.command("git", ["merge-file", "current", "after", "before"], in: scratch)
            guard try await git?.run(timeout: .seconds(10)).exit.status == 0 else { return nil }
            return try await offload { try Files.bytes(of: "\(scratch)/current") }
        }
    }
}
