enum Help {
    private static let commands: [(name: String, usage: String, summary: String, details: String)] = [
        (
            "serve", "ils [serve] [OPTIONS]", "Run the server",
            """
            The first start asks how your phone will reach it. With no device paired yet, it prints a pairing link.

              --lan             Serve HTTPS on every network, so that a phone on the same Wi-Fi can connect
              --tunnel          Reach it from anywhere, through Cloudflare's `cloudflared`
              --host HOST       Listen on this address (default: 127.0.0.1)
              --port PORT       Listen on this port (default: $PORT, or 9090)
              --tls-cert FILE   Serve HTTPS with this PEM certificate chain
              --tls-key FILE    The certificate's PEM key
              --allow-bypass    Let sessions use the bypassPermissions mode
              --allow-plain-http
                                Send tokens and chats over the network unencrypted, for a proxy on another host

            The same options can stand in config.json in $ILS_HOME (default: ~/.ils).
            """
        ),
        (
            "setup", "ils setup", "Choose how your phone reaches this machine",
            "It also offers the service and the hook, and starts the server if that is not running."
        ),
        (
            "stop", "ils stop [--all]", "Stop the server",
            """
            Sessions that are working go on, and the next server takes them back.
              --all   End them too, as Ctrl-C does. This also works when the server is not running
            """
        ),
        (
            "pair", "ils pair", "Print a new pairing link",
            "The server must be running. The link works once, for 10 minutes."
        ),
        (
            "address", "ils address", "Print the server's address on this machine",
            "The server must be running. Connect by SSH uses this to find the port."
        ),
        (
            "token", "ils token create NAME", "Print a token for a program",
            "The program sends it as `Authorization: Bearer TOKEN`, and is listed among the devices."
        ),
        (
            "devices", "ils devices [revoke ID]", "List the paired devices, or revoke one",
            "ID is the first column of the list. A revoked device is disconnected at once."
        ),
        (
            "link", "ils link [LINK|remove ID]", "Show another machine's sessions here",
            """
            The server must be running.
            LINK is what `ils pair` prints on the other machine, in quotes. Without it, the linked machines are listed.
            """
        ),
        (
            "push", "ils push setup|remove", "Send alerts to your build of the iPhone app",
            """
            It needs a paid Apple developer team.
              setup FILE TEAM_ID [KEY_ID]   Save the .p8 key. KEY_ID is needed if the file has been renamed
              remove                        Delete the key
            """
        ),
        (
            "hook", "ils hook install|remove", "Answer external sessions' prompts from ILS",
            """
            It adds the hook to Claude Code's settings, or takes it away. With it, a terminal's turns get snapshots too.
            The terminal still asks, and the first answer counts. Run `install` again after moving `ils`.
            The hook itself runs `ils hook ask`.
            """
        ),
        (
            "service", "ils service COMMAND", "Keep the server running, with systemd or launchd",
            """
            It needs no root.

              install [OPTIONS]   Start it now and from now on, with these options of `ils serve`
              uninstall           Stop and remove it, and end what is running. Your data stays
              status              Say whether it runs
            """
        ),
        (
            "doctor", "ils doctor", "Check the installation",
            "It says how to fix what it finds, and exits with 1 if something keeps ILS from working."
        ),
    ]

    static func usage(of name: String) -> String? {
        commands.first { $0.name == name }.map { "Usage: \($0.usage)" }
    }

    static func text(for name: String?) -> String {
        if let command = commands.first(where: { $0.name == name }) {
            return "Usage: \(command.usage)\n\n\(command.summary). \(command.details)"
        }
        let lines = commands.map { "  " + $0.usage + String(repeating: " ", count: 27 - $0.usage.count) + $0.summary }
        return """
            ILS: the Claude Code on this machine, in your pocket.

            \(lines.joined(separator: "\n"))
              ils --version

            `ils COMMAND --help` says more.
            """
    }
}
