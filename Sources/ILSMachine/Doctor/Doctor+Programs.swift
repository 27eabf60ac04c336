import HostSystem
import ILSAccess
import ILSPresentation
import ILSSSH
import ILSShared

extension Doctor {
    private struct Program {
        let name: String
        let purpose: String
        let installation: String

        init(_ name: String, for purpose: String, apt: String? = nil) {
            self.name = name
            self.purpose = purpose
            installation = Packages.advice(apt: apt ?? name, brew: name)
        }
    }

    private static let programs = [
        Program("git", for: "reviewing changes and installing skills"),
        Program("curl", for: "alerts, GitHub and the MCP registry"),
        Program("tmux", for: "terminals in the browser"),
        Program("chroma", for: "colours in code", apt: "golang-chroma"),
    ]

    func programChecks() async -> [Diagnosis] {
        var checks: [Diagnosis] = []
        for program in Self.programs {
            let path = await settings.command(program.name, [], in: folder.path)?.path
            checks.append(check(of: program.name, at: path, purpose: program.purpose, advice: program.installation))
        }
        let tunnel = check(
            of: "cloudflared", at: await Cloudflared.program(settings)?.path, purpose: "a tunnel",
            advice: settings.cloudflared.map(RemotePhrase.noCloudflared) ?? RemotePhrase.getCloudflared)
        return checks + [tunnel, sshCheck()]
    }

    private func sshCheck() -> Diagnosis {
        var check = Diagnosis("libssh2", "libssh2", detail: "Version \(SSHConnection.libraryVersion).")
        guard !SSHConnection.supportsRSA else { return check }
        check.status = .warning
        check.detail = check.detail + " It cannot log in to other hosts with RSA keys."
        check.advice = "Use an Ed25519 key, or a system with libssh2 1.11, such as Debian 13."
        return check
    }

    private func check(of name: String, at path: String?, purpose: String, advice: String) -> Diagnosis {
        guard let path else {
            return Diagnosis(
                name, name, .warning, detail: "Not installed. It is needed for \(purpose).", advice: advice)
        }
        return Diagnosis(name, name, detail: "At \(path), for \(purpose).")
    }
}
