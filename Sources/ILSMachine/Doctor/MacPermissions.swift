import Foundation
import HostSystem
import ILSShared

/// Probes what a Mac asks its user about: the private folders and the firewall. A probe brings up the dialog now, while
/// someone is there to answer it. The answer counts for the program that asked, so only the server's own probes tell.
package final class MacPermissions: Sendable {
    private static let folders = [
        ("Documents", "Documents"), ("Desktop", "Desktop"),
        ("iCloud Drive", "Library/Mobile Documents/com~apple~CloudDocs"),
    ]

    private let home: String
    private let firewall: String
    private let patience: Duration
    private let list: @Sendable (String) throws -> Void
    /// By path, the listings that have not returned. A folder whose dialog is open takes one thread, however often it is
    /// probed.
    private let pending = Locked<[String: Task<Bool, Never>]>([:])

    package init(
        home: String, firewall: String = "/usr/libexec/ApplicationFirewall/socketfilterfw",
        patience: Duration = .seconds(2),
        list: @escaping @Sendable (String) throws -> Void = { _ = try Files.names(in: $0) }
    ) {
        (self.home, self.firewall, self.patience, self.list) = (home, firewall, patience, list)
    }

    /// Empty on any other system, which has no such firewall program.
    package func checks(listensOnNetwork: Bool) async -> [Diagnosis] {
        guard await offload({ [firewall] in Files.isProgram(firewall) }) else { return [] }
        return await [folderCheck()] + (listensOnNetwork ? [firewallCheck()] : [])
    }

    private func folderCheck() async -> Diagnosis {
        var check = Diagnosis(
            "folderPrivacy", "Private folders", detail: "ILS may open Documents, Desktop and iCloud Drive.")
        var refused: [String] = []
        for (name, path) in Self.folders {
            guard let isOpen = await value(of: probe("\(home)/\(path)"), within: patience) else {
                (check.status, check.detail) = (.warning, "macOS is asking whether ILS may open \(name).")
                check.advice =
                    "Answer the dialog on the Mac. Until then, a session in that folder waits. It asks again after an upgrade."
                return check
            }
            if !isOpen { refused.append(name) }
        }
        guard !refused.isEmpty else { return check }
        (check.status, check.detail) = (.warning, "macOS keeps ILS out of \(refused.joined(separator: " and ")).")
        check.advice = "For projects there, allow `ils` in System Settings › Privacy & Security › Files & Folders."
        return check
    }

    private func probe(_ path: String) -> Task<Bool, Never> {
        pending.withLock { running in
            let task =
                running[path]
                ?? Task { [list] in
                    defer { pending.withLock { $0[path] = nil } }
                    return await offload {
                        do { try list(path) } catch { return (error as? SystemError)?.code == ENOENT }
                        return true
                    }
                }
            running[path] = task
            return task
        }
    }

    private func firewallCheck() async -> Diagnosis {
        func ask(_ arguments: String...) async -> String {
            let command = Command(path: firewall, arguments: arguments, environment: [:], directory: "/")
            return (try? await command.run(timeout: .seconds(5)))?.output.lowercased() ?? ""
        }
        var check = Diagnosis("firewall", "Firewall", detail: "It is off.")
        let state = await ask("--getglobalstate")
        if state.contains("state = 0") { return check }
        let program = (try? OwnProgram.path(searching: [])) ?? "ils"
        let verdict = state.contains("state = 1") ? await ask("--getappblocked", program) : ""
        if verdict.contains("permitted") {
            return Diagnosis("firewall", "Firewall", detail: "It lets connections to ILS in.")
        }
        let blocks = state.contains("state = 2") || verdict.contains("is blocked")
        (check.status, check.detail) = (
            .warning, blocks ? "It blocks connections to ILS." : "It may block connections to ILS."
        )
        check.advice = "In System Settings › Network › Firewall › Options, allow incoming connections for \(program)."
        return check
    }
}
