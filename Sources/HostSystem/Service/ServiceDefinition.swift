/// A program that the system keeps running for a user, rendered as a systemd unit or a launchd property list.
package struct ServiceDefinition: Sendable {
    static let unitName = "ils.service"
    static let agentLabel = "app.ils.server"

    package var commandLine: [String]
    package var environment: [String: String]
    /// For launchd, which has no journal.
    package var logFile: String
    /// For launchd. Only an agent outside the desktop session outlives a logout, but that one cannot open the Keychain.
    package var needsKeychain: Bool

    package init(commandLine: [String], environment: [String: String], logFile: String, needsKeychain: Bool) {
        self.commandLine = commandLine
        self.environment = environment
        self.logFile = logFile
        self.needsKeychain = needsKeychain
    }

    var systemdUnit: String {
        // Through `env`, because systemd refuses some characters in the first word.
        let words = commandLine.map { Self.unitWord($0, doubling: "%$") }
        let variables = sortedEnvironment.map { "Environment=" + Self.unitWord("\($0)=\($1)", doubling: "%") }
        return """
            # Written by `ils service install`, which replaces it.
            [Unit]
            Description=ILS, the Claude Code on this machine in your pocket
            StartLimitIntervalSec=0

            [Service]
            ExecStart=/usr/bin/env \(words.joined(separator: " "))
            \(variables.joined(separator: "\n"))
            Restart=on-failure
            RestartSec=5
            # Working chats and terminals are meant to outlive a restart.
            KillMode=process
            OOMPolicy=continue
            # The first start prints a pairing link, which does not belong in a log.
            StandardOutput=null
            StandardError=journal

            [Install]
            WantedBy=default.target

            """
    }

    package var launchdAgent: String {
        let words = commandLine.map { "    <string>\(Self.xml($0))</string>" }
        let variables = sortedEnvironment.map { "    <key>\(Self.xml($0))</key><string>\(Self.xml($1))</string>" }
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
            <plist version="1.0">
            <dict>
              <key>Label</key><string>\(Self.agentLabel)</string>
              <key>ProgramArguments</key>
              <array>
            \(words.joined(separator: "\n"))
              </array>
              <key>EnvironmentVariables</key>
              <dict>
            \(variables.joined(separator: "\n"))
              </dict>
              <key>LimitLoadToSessionType</key><string>\(needsKeychain ? "Aqua" : "Background")</string>
              <key>AbandonProcessGroup</key><true/>
              <key>RunAtLoad</key><true/>
              <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
              <key>ProcessType</key><string>Interactive</string>
              <key>StandardErrorPath</key><string>\(Self.xml(logFile))</string>
            </dict>
            </plist>

            """
    }

    private var sortedEnvironment: [(key: String, value: String)] { environment.sorted { $0.key < $1.key } }

    /// systemd expands `%` everywhere and `$` in commands, unless they are doubled.
    private static func unitWord(_ text: String, doubling special: String) -> String {
        let escaped = text.unicodeScalars.map { scalar -> String in
            if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
            if scalar.value < 0x20 { return "\\x\(scalar.value < 16 ? "0" : "")\(String(scalar.value, radix: 16))" }
            return special.unicodeScalars.contains(scalar) ? "\(scalar)\(scalar)" : "\(scalar)"
        }
        return "\"\(escaped.joined())\""
    }

    private static func xml(_ text: String) -> String {
        text.unicodeScalars.map { "<>&\r".unicodeScalars.contains($0) ? "&#\($0.value);" : "\($0)" }.joined()
    }
}
