/// Why ILS cannot be served through Tailscale, and what to do about it.
package enum TailscalePhrase {
    package static let notInstalled = "Tailscale was not found on this machine. Get it from tailscale.com/download."
    package static let notRunning = "Tailscale is not running. Open its app, or run `sudo systemctl start tailscaled`."
    package static let loggedOut = "Tailscale is logged out. Log in with its app, or run `tailscale login`."
    package static let notApproved = "Your tailnet’s admin has not approved this machine yet."
    package static let stopped = "Tailscale is switched off. Connect in its app, or run `tailscale up`."
    package static let starting = "Tailscale is still starting. Try again in a moment."
    package static let noHTTPS =
        "HTTPS is not enabled for your tailnet. Turn on MagicDNS and HTTPS Certificates at https://login.tailscale.com/admin/dns."
    package static let notOperator =
        "Your user may not change what Tailscale serves. Run `sudo tailscale set --operator=$USER` once."
    package static let noPort = "`tailscale serve` already uses all ports from 4570 to 4589. Free one."

    package static func refusal(_ output: String) -> String {
        let words = Wording.oneLine(output, limit: 300)
        return words.isEmpty ? "Tailscale did not answer." : "Tailscale says: \(words)"
    }
}
